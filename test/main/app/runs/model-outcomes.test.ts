import { expect, test } from 'vitest'
import { MODEL, range, withSession, withSessionInParts } from '../../../support/archivist'
import { modelCast } from '../../../support/model-server'

const NONSENSE = { content: 'I would rather not.' }

async function inParts() {
  const { campaign, id } = await withSessionInParts()
  return { campaign, id, server: await campaign.useModel({ prices: { input: 1, output: 1 } }) }
}

test('a run that fails wholly leaves the casts that were found before', async () => {
  const { campaign, id } = await withSession()
  const server = await campaign.useModel()
  server.options.answer = NONSENSE
  await campaign.run(id, MODEL)
  await campaign.run(id, MODEL)
  expect(await campaign.ask('session.view', { id })).toMatchObject({
    casts: 4,
    verdict: { read_nothing: true },
  })
})

test('running again asks for the unread parts alone, and the manifest counts every leg', async () => {
  const { campaign, id, server } = await inParts()
  server.scriptUnit(5, NONSENSE, NONSENSE, NONSENSE)
  await campaign.run(id, MODEL)
  expect(server.requests).toHaveLength(5)
  await campaign.run(id, MODEL)
  expect(server.requests).toHaveLength(6)
  const { current_run, unread } = await campaign.ask('session.view', { id })
  expect(unread).toEqual([])
  expect((await campaign.ask('run.report', { id, run: current_run })).manifest).toMatchObject({
    usage: { requests: 1 },
    total_usage: { requests: 6 },
  })
})

test.each([
  [true, 1],
  [false, 3],
])(
  'after a stop and a new alias, keeping the answers (%s) leaves %i to pay for',
  async (keep_answers, requests) => {
    const { campaign, id, server } = await inParts()
    server.scriptUnit(10, { status: 401 })
    await expect(campaign.run(id, MODEL)).rejects.toMatchObject({ code: 'bad_key' })
    await campaign.ask('catalog.teach', { heard: 'Fyrbol', alias_of: 'Fireball' })
    server.requests.length = 0
    await campaign.run(id, { ...MODEL, keep_answers })
    expect(server.requests).toHaveLength(requests)
    expect(await campaign.ask('session.view', { id })).toMatchObject({ unfinished: [], warnings: [] })
  },
)

test('a model proposes moments on the same chunks, and they count once accepted', async () => {
  const { campaign, id, server } = await inParts()
  const loot = (line: number) => ({
    content: { moments: [{ kind: 'loot', name: 'rusty hook', text: '', source_refs: [range(line)] }] },
  })
  server.options.answer = { content: { moments: [] } }
  server.scriptUnit(4, { content: { spell_casts: [modelCast('Bless', 4)] } }, loot(99), loot(4))
  const { current_run } = await campaign.ask('session.view', { id })
  await campaign.run(id, { ...MODEL, find: 'moments' })

  const view = await campaign.ask('session.view', { id })
  expect(view).toMatchObject({ current_run, casts: 4, unfinished: [] })
  expect(
    (await campaign.ask('run.report', { id, run: view.runs.at(-1)!.id })).manifest.chunk_plan.action,
  ).toBe('reused')
  expect(await campaign.ask('moments.list', {})).toMatchObject({ moments: [], waiting: [{ count: 1 }] })
  const [proposal] = (await campaign.ask('moments.view', { id })).rows
  await campaign.ask('moments.act', { id, action: { kind: 'accept', ids: [proposal.id] } })
  expect((await campaign.ask('moments.list', {})).moments).toMatchObject([{ moment: { name: 'rusty hook' } }])
})
