import { readdirSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { KEY, refusal, server } from '../../../../providers/client-setup'
import { runCli } from '../../../../../support/cli'
import { temporaryFolder } from '../../../../../support/folders'
import { modelCast, type Reply } from '../../../../../support/model-server'
import { OVERLAY, PARTY } from './lane-setup'

const casts: Record<number, string> = { 2: 'Bless', 10: 'Lantern of Tides', 25: 'Cure Wounds' }
const SESSION = Array.from({ length: 26 }, (_, index) =>
  casts[index + 1]
    ? `Zoë: I cast ${casts[index + 1]}.`
    : `${index % 2 ? 'Tom' : 'Marta'}: The tide turns again.`,
).join('\n')

/** Three chunks by size: 1–10, 9–18 and 17–26. */
async function campaign(chunk = '{ module: generic, options: { max_units: 10, overlap_units: 2 } }') {
  const model = await server()
  const cwd = temporaryFolder({
    'session.txt': SESSION,
    'party.yml': PARTY,
    'spells.json': OVERLAY,
    'config.yml': `version: 1
llm_profiles:
  local: { base_url: '${model.url}', model: scripted, api_key_env: TABLE_KEY }
workspace:
  directory: ./workspace
  resume: { enabled: true }
  debug: { enabled: true }
  chunk_cache: { directory: ./plans }
pipelines:
  session:
    chunk: ${chunk}
    references: { party: ./party.yml, spell_catalog: ./spells.json }
    artifacts:
      spells:
        extract: { module: dnd/spells, llm_profile: local, retries: 2 }
`,
  })
  const notarius = (command: string, ...flags: string[]) =>
    runCli([command, 'session.txt', '--config', 'config.yml', '--json', ...flags], {
      cwd,
      env: { TABLE_KEY: KEY },
    })
  return { model, cwd, notarius }
}

const listing = (...spell_casts: unknown[]): Reply => ({ content: { spell_casts } })
const spellsOf = (result) => result.artifacts.spells.spell_casts.map(({ spell }) => spell)

test('a run sends what the preview shows, under one prefix, and gives each cast once, in source order', async () => {
  const { model, notarius } = await campaign()
  const { requests } = (await notarius('prompt')).json()
  expect(model.requests).toEqual([])
  model.hold(({ lines }) => lines[0].id === 1)
  const running = notarius('run')
  await model.received(3)
  model.release()
  const result = (await running).json()

  expect(spellsOf(result)).toEqual(['Bless', 'Lantern of Tides', 'Cure Wounds'])
  const sent = model.requests
    .toSorted((a, b) => a.lines[0].id - b.lines[0].id)
    .map(({ body }) => body.messages)
  expect(sent).toEqual(requests.map(({ messages }) => messages))
  expect(new Set(sent.map(([system]) => system.content)).size).toBe(1)
  expect(result.manifest.lanes[0].metadata.overlay_ids).toEqual(['campaign.saltmarch'])
  expect(JSON.stringify(result.manifest)).not.toMatch(/Lantern|Tidelamp|tide turns/)
})

test('a retry repeats the request, a transport retry uses up none, and only the accepted attempt counts', async () => {
  const { model, notarius } = await campaign()
  const wrong = listing(modelCast('Wish', 24), modelCast('Tickle', 25))
  model.scriptUnit(
    25,
    { content: 'Hm.' },
    refusal(429, 'Slow down'),
    wrong,
    listing(modelCast('Tidelamp', 25)),
  )
  const result = (await notarius('run')).json()

  expect(spellsOf(result)).toEqual(['Bless', 'Lantern of Tides', 'Tidelamp'])
  expect(result.manifest.lanes[0].chunks[2]).toMatchObject({
    attempts: 3,
    reason_codes: ['reply_not_json', 'unknown_spell'],
    usage: { requests: 3 },
  })
  const bodies = model.requests.filter(({ lines }) => lines[0].id === 17).map(({ rawBody }) => rawBody)
  expect(bodies).toEqual(Array(4).fill(bodies[0]))
})

test.each<[string, Reply, string]>([
  ['an unknown spell', listing(modelCast('Cure Wounds', 25), modelCast('Tickle', 25)), 'unknown_spell'],
  ["the prompt's own example", listing(modelCast('<name>', 25, '<who>')), 'unknown_spell'],
  ['a line outside the chunk', listing(modelCast('Bless', 2)), 'invalid_source_refs'],
  ['one bad item among good ones', listing(modelCast('Cure Wounds', 25), 7), 'invalid_shape'],
  ['a bare array', { content: [] }, 'invalid_shape'],
  ['a bare null', { content: 'null' }, 'invalid_shape'],
  ['a refusal', { content: null, message: { refusal: 'No.' } }, 'refusal'],
])('three replies with %s are a recorded rejection, and the run goes on', async (_, reply, reason_code) => {
  const { model, notarius } = await campaign()
  model.scriptUnit(25, reply, reply, reply)
  const { status, json } = await notarius('run')
  expect(status).toBe(0)
  expect(json().rejected).toMatchObject([{ lane: 'spells', chunk: 3, reason_code, attempts: 3 }])
  expect(spellsOf(json())).toEqual(['Bless', 'Lantern of Tides'])
  expect(model.requests).toHaveLength(5)
})

test('a key that the server echoes is in no output and no file, debug traces included', async () => {
  const { model, cwd, notarius } = await campaign()
  model.scriptUnit(25, { content: `Your key is ${KEY}` }, refusal(401, `Incorrect API key: ${KEY}`))
  const failed = await notarius('run')
  const resumed = await notarius('run', '--resume', '--output', 'out')
  expect([failed.status, resumed.status]).toEqual([1, 0])
  expect(failed.stderr).toContain('TABLE_KEY')
  expect(model.requests[0].headers.authorization).toBe(`Bearer ${KEY}`)

  const files = readdirSync(cwd, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile())
  const written = files.map(({ parentPath, name }) => readFileSync(join(parentPath, name), 'utf8'))
  const everything = [failed.stdout, failed.stderr, resumed.stdout, resumed.stderr, ...written].join()
  expect(everything).toContain('Your key is [key]')
  expect(everything).not.toContain(KEY)
})

test('scenes are asked for once, and a stored plan brings their titles back', async () => {
  const { model, notarius } = await campaign('{ module: dnd/scenes, llm_profile: local }')
  const sceneRequests = () => model.requests.filter(({ asksFor }) => asksFor === 'scenes')
  const first = (await notarius('run')).json()
  const second = (await notarius('run')).json()
  expect(sceneRequests()).toHaveLength(1)
  expect(second.manifest.chunk_plan.action).toBe('reused')
  expect(second.chunks).toEqual(first.chunks)
  expect(second.chunks[1]).toMatchObject({
    start_unit_id: 21,
    annotations: { 'dnd/scenes': { title: 'Scene from line 21' } },
  })
  await notarius('run', '--chunk_cache', 'refresh')
  expect(sceneRequests()).toHaveLength(2)
})

test('chunks over the default context are sent with a warning first, unless the profile states its context', async () => {
  const { model, cwd, notarius } = await campaign('{ options: { max_chars: 90000, max_units: 5000 } }')
  writeFileSync(join(cwd, 'session.txt'), Array(60).fill(SESSION).join('\n'))
  const warned = await notarius('run')
  expect(spellsOf(warned.json())).toHaveLength(180)
  expect(warned.json().warnings).toMatchObject([{ code: 'context_assumed' }])
  expect(warned.stderr.match(/set context_tokens/g)).toHaveLength(1)

  model.script(refusal(401, 'no'))
  expect((await notarius('run')).stderr).toMatch(/^warning: .*set context_tokens.*\nerror: /)

  const config = join(cwd, 'config.yml')
  writeFileSync(config, readFileSync(config, 'utf8').replace('model: scripted', '$&, context_tokens: 8192'))
  expect(await notarius('run')).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('No chunk was sent'),
  })
  expect(model.requests).toHaveLength(2)
})

test("a gateway's placeholder for the prompt's size rejects nothing, and is warned of once", async () => {
  const { model, notarius } = await campaign()
  const usage = { prompt_tokens: 100, completion_tokens: 20 }
  model.script(...Array(3).fill({ ...listing(), usage }))
  expect((await notarius('run')).json()).toMatchObject({
    rejected: [],
    warnings: [{ code: 'prompt_uncounted' }],
  })
})

test('scenes are cut to fit a small context, in the preview as in the run', async () => {
  const { model, cwd, notarius } = await campaign('{ module: dnd/scenes }')
  const config = join(cwd, 'config.yml')
  writeFileSync(config, readFileSync(config, 'utf8').replace('model: scripted', '$&, context_tokens: 3500'))
  writeFileSync(join(cwd, 'session.txt'), Array(6).fill(SESSION).join('\n'))
  const { requests, chunker_requests } = (await notarius('prompt')).json()
  expect(chunker_requests).toHaveLength(1)
  expect(requests.map(({ fits }) => fits)).toEqual([true, true])

  model.script({ content: { scenes: [1, 9].map((start_unit_id) => ({ start_unit_id, title: 'Tides' })) } })
  const result = (await notarius('run')).json()
  expect(result.chunks).toMatchObject([{ end_unit_id: 8 }, { start_unit_id: 9 }, { end_unit_id: 156 }])
  expect(spellsOf(result)).toHaveLength(18)
})
