import { expect, test } from 'vitest'
import { modelCast } from '../../../support/model-server'
import { chatter, MODEL, newCampaign, SCENE, snapshot, withSession } from '../../../support/archivist'

/** Three chunks of twenty lines, with a cast on lines 10, 30 and 50. */
async function threeChunks() {
  const campaign = await newCampaign()
  const chunk = 'chunk: { module: generic, options: { max_units: 20, overlap_units: 0 } }'
  campaign.write('notarius.yml', campaign.read('notarius.yml').replace('chunk: { module: generic }', chunk))
  const id = await campaign.add(
    chatter(60).map((line, i) =>
      i % 20 === 9 ? `Tom: I cast ${['Bless', 'Fireball', 'Sending'][(i - 9) / 20]}.` : line,
    ),
  )
  return { campaign, id, server: await campaign.useModel(), view: () => campaign.ask('session.view', { id }) }
}

test.each([undefined, 'size', 'scenes'] as const)(
  'a model run that is stopped is continued without paying again (re-chunking by %s)',
  async (rechunk) => {
    const { campaign, id, server, view } = await threeChunks()
    const offline = (await view()).current_run
    const stop = new AbortController()
    server.options.answer = ({ asksFor, lines }) =>
      void (asksFor === 'spells' && lines[0].id === 41 && stop.abort())
    await expect(campaign.run(id, { ...MODEL, rechunk }, stop.signal)).rejects.toMatchObject({
      code: 'cancelled',
    })
    const { unfinished, current_run } = await view()
    expect([unfinished, current_run]).toEqual([[MODEL], offline])

    const paid = server.requests.length
    await campaign.run(id, unfinished[0])
    expect(server.requests.slice(paid).map(({ asksFor, lines }) => [asksFor, lines[0].id])).toEqual([
      ['spells', 41],
    ])
    const done = await view()
    expect(done).toMatchObject({ unfinished: [], casts: 3, runs: [{ model: null }, { model: 'scripted' }] })
    const { chunks } = await campaign.ask('run.report', { id, run: done.current_run })
    expect(chunks.map(({ state, casts }) => `${state} ${casts}`)).toEqual([
      'reused 1',
      'reused 1',
      'accepted 1',
    ])
    expect(chunks[1].title).toBe(rechunk === 'scenes' ? 'Scene from line 21' : null)
  },
)

test('a rejected chunk is an unread part whose casts can be taken, and it alone is tried again', async () => {
  const { campaign, id, server, view } = await threeChunks()
  const bad = {
    content: { spell_casts: [modelCast('Fireball', 30, 'Tom'), modelCast('Moon Hook', 35, 'Tom')] },
  }
  server.scriptUnit(30, bad, bad, bad)
  await campaign.run(id, MODEL)
  const holed = await view()
  expect(holed).toMatchObject({ casts: 3, unread: [{ start_unit_id: 21, end_unit_id: 40 }] })
  expect(await campaign.ask('run.report', { id, run: holed.current_run })).toMatchObject({
    chunks: [{ state: 'accepted' }, { state: 'rejected' }, { state: 'accepted' }],
    rejections: [{ attempts: 3, unknown_names: ['Moon Hook'] }],
  })
  await campaign.decide(id, 'accept', [30, 35])

  const paid = server.requests.length
  await campaign.run(id, { ...MODEL, retry_of: holed.current_run! })
  expect(server.requests).toHaveLength(paid + 1)
  const mended = await view()
  expect(mended).toMatchObject({ casts: 4, reviewed: 2, unread: [] })
  const comparison = await campaign.ask('run.compare', {
    id,
    before: holed.current_run,
    after: mended.current_run,
  })
  expect(comparison).toMatchObject({ gained: [{ spell: 'Fireball', lines: 'line 30' }], lost: [], kept: 2 })
})

test('requests are cut to fit a small context', async () => {
  const { campaign, id } = await withSession([...chatter(300), ...SCENE])
  const server = await campaign.useModel({ context_tokens: 6500 })
  await campaign.run(id, MODEL)
  expect(server.requests.length).toBeGreaterThan(1)
  expect(await campaign.ask('session.view', { id })).toMatchObject({
    casts: 4,
    unfinished: [],
    runs: [{}, {}],
  })
})

test('runs over two transcripts are compared by their words, and choosing one brings back its transcript', async () => {
  const { campaign, id } = await withSession()
  await campaign.replace(id, [...chatter(5), ...SCENE.slice(0, 9)])
  const [before, after] = (await campaign.ask('session.view', { id })).runs.map((run) => run.id)
  const comparison = await campaign.ask('run.compare', { id, before, after })
  expect(comparison).toMatchObject({ gained: [], lost: [{ spell: 'Fireball', caster: 'Brann' }], kept: 3 })
  expect(comparison.differences).not.toEqual([])
  await campaign.decide(id, 'reject', [10])
  await campaign.ask('session.chooseRun', { id, run: before })
  expect(await campaign.briefs(id)).toContain('5 Cure Wounds rejected')
})

test("reading the same transcript again keeps the model's run", async () => {
  const { campaign, id, view } = await threeChunks()
  await campaign.run(id, MODEL)
  const before = await view()
  await campaign.perform({ kind: 'replace', id, paths: null, reading: {} })
  expect(await view()).toEqual(before)
})

test('a profile that the user does not have is refused, and not run offline in its place', async () => {
  const { campaign, id } = await withSession()
  const before = snapshot(campaign.root)
  await expect(campaign.run(id, MODEL)).rejects.toMatchObject({ code: 'unknown_profile' })
  expect(snapshot(campaign.root)).toEqual(before)
})
