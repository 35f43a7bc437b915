import { expect, test } from 'vitest'
import { chatter, MODEL, range } from '../../../support/archivist'
import { atTheMill, MILL } from '../../../support/keeper'
import type { RecordedRequest } from '../../../support/model-server'

const MOMENTS = { ...MODEL, find: 'moments' as const }
const NAMES = { place: 'Gallow Mill', loot: 'silver key', quest: 'brother' }

function proposing({ lines }: RecordedRequest) {
  const moments = Object.entries(NAMES).flatMap(([kind, name]) =>
    lines
      .filter(({ text }) => text.includes(name))
      .map(({ id }) => ({ kind, name, text: '', source_refs: [range(id)] })),
  )
  return { content: { moments } }
}

async function withProposals(lines = MILL) {
  const { campaign, id } = await atTheMill(lines)
  const server = await campaign.useModel()
  server.options.answer = proposing
  await campaign.run(id, MOMENTS)
  return { campaign, id, server }
}

const ALL = ['1 place Gallow Mill suggested', '6 loot silver key suggested', '8 quest brother suggested']

test('a run that fails wholly leaves the earlier proposals, and one that reads replaces them', async () => {
  const { campaign, id, server } = await withProposals()
  const other = await campaign.useModel({ model: 'another' })
  other.options.answer = server.options.answer = { content: 'I would rather not.' }
  await campaign.run(id, MOMENTS).catch(() => undefined)
  expect(other.requests.length).toBeGreaterThan(0)
  expect(await campaign.listed(id)).toEqual(ALL)
  other.options.answer = { content: { moments: [] } }
  await campaign.run(id, MOMENTS)
  expect(await campaign.listed(id)).toEqual([])
})

test('waiting proposals follow their lines into a new transcript, and those that cannot are counted', async () => {
  const { campaign, id } = await withProposals()
  await campaign.actOnMoments(id, { kind: 'reject', ids: [(await campaign.moments(id))[0].id] })
  await campaign.replace(id, [...chatter(4), ...MILL.slice(0, 7)])
  expect(await campaign.listed(id)).toEqual(['5 place Gallow Mill rejected', '10 loot silver key suggested'])
  expect(await campaign.ask('moments.view', { id })).toMatchObject({ stranded: 1 })

  await campaign.actOnMoments(id, { kind: 'accept', ids: [(await campaign.moments(id))[1].id] })
  await campaign.run(id, MOMENTS)
  expect(await campaign.listed(id)).toEqual(['5 place Gallow Mill rejected', '10 loot silver key accepted'])
  expect(await campaign.ask('moments.view', { id })).toMatchObject({ stranded: 0 })
})

test('a kept moment that has lost its lines is no stranded proposal, and can be given new ones', async () => {
  const { campaign, id } = await withProposals()
  const ids = [(await campaign.moments(id))[2].id]
  await campaign.actOnMoments(id, { kind: 'accept', ids })
  await campaign.replace(id, MILL.slice(0, 7))
  expect(await campaign.ask('moments.view', { id })).toMatchObject({ stranded: 0 })
  await campaign.actOnMoments(id, { kind: 'edit', ids, changes: { source_refs: [range(7)] } })
  expect(await campaign.listed(id)).toEqual([ALL[0], ALL[1], '7 quest brother edited'])
})

test('a join keeps the proposals of both recordings, and undoing it parts them again', async () => {
  const { campaign, id } = await withProposals(MILL.slice(0, 4))
  const second = await campaign.add(MILL.slice(4), 'After the break.txt')
  await campaign.run(second, MOMENTS)
  await campaign.perform({ kind: 'join', id, second })
  expect(await campaign.listed(id)).toEqual(ALL)

  await campaign.ask('session.restore', { id: second })
  expect(await campaign.ask('moments.view', { id })).toMatchObject({ rows: [{ kind: 'place' }], stranded: 0 })
  expect(await campaign.listed(second)).toHaveLength(2)
})
