import { expect, test } from 'vitest'
import {
  chatter,
  lineOf,
  newCampaign,
  openCampaign,
  range,
  SCENE,
  withSession,
} from '../../../support/archivist'
import { markDismissed } from '../../../../src/main/campaign/dismissed-names'
import { snippetOf } from '../../../../src/shared/wording/snippet'
import { readSessionSource } from '../../../../src/main/campaign/sessions'

const evening = (topic: string, ...lines: string[]) =>
  lines.flatMap((line, i) => [line, ...chatter(14, topic + i)])

async function twoEvenings(first: string[], second: string[]) {
  const campaign = await newCampaign()
  const ids = [
    await campaign.add(evening('north', ...first), 'Session 1.txt'),
    await campaign.add(evening('south', ...second), 'Session 2.txt'),
  ]
  return { campaign, ids }
}

const CLIMB = 'Zoë: I cast Spider Climb.'

test('one decision covers a character’s spell in every session, and one Undo takes it back', async () => {
  const { campaign, ids } = await twoEvenings([CLIMB, 'Tom: I cast Bless.', CLIMB], [CLIMB])
  const groups = await campaign.ask('queue.groups')
  expect(groups.map(({ caster, spell, rows }) => `${caster.name} ${spell} ${rows.length}`)).toEqual([
    'Brann Bless 1',
    'Ilse Varrow Spider Climb 3',
  ])
  expect((await campaign.ask('queue.rows', groups[1].rows)).map(({ match }) => match)).toEqual(
    Array(3).fill('Spider Climb'),
  )
  const party = campaign.read('party.yml')
  await campaign.ask('queue.decide', {
    verdicts: groups[1].rows.map((row) => ({ ...row, kind: 'accept' })),
    lesson: { name: 'Ilse Varrow', spell: 'Spider Climb', has: true },
  })
  expect(await campaign.briefs(ids[1])).toEqual(['1 Spider Climb accepted'])
  expect(campaign.read('party.yml')).toContain('Spider Climb')
  expect(await campaign.ask('queue.groups')).toHaveLength(1)

  await campaign.ask('history.step', { way: 'undo' })
  expect(await campaign.ask('queue.groups')).toEqual(groups)
  expect(campaign.read('party.yml')).toBe(party)
})

test('a spell that a character never has, or can’t reach, stops counting unless it was accepted', async () => {
  const { campaign, ids } = await twoEvenings(['Tom: I cast Teleport.', CLIMB], ['Tom: I cast Teleport.'])
  await campaign.decide(ids[1], 'accept', [1])
  await campaign.ask('party.edit', {
    kind: 'describe',
    sheet: { name: 'Brann', aliases: [], classes: ['Rogue'], level: 5 },
  })
  await campaign.ask('party.edit', { kind: 'spell', name: 'Ilse Varrow', spell: 'Spider Climb', has: false })
  expect(await campaign.briefs(ids[0])).toEqual(['1 Teleport suggested', '16 Spider Climb suggested'])
  expect(await campaign.briefs(ids[1])).toEqual(['1 Teleport accepted'])
})

test('a guess that was rejected isn’t offered again, and one that was corrected is offered as corrected', async () => {
  const guesses = ['Tom: I cast Zorbling Lash at him.', 'Zoë: I cast Quillow Snap at him.']
  const { campaign, ids } = await twoEvenings(guesses, guesses)
  expect(await campaign.rows(ids[1])).toHaveLength(2)
  await campaign.decide(ids[0], 'reject', [1])
  await campaign.decide(ids[0], 'edit', [16], { changes: { spell: 'Shatter' } })
  expect((await openCampaign(campaign.root).rows(ids[1])).map((row) => [lineOf(row), row.spell])).toEqual([
    [16, 'Shatter'],
  ])
})

test('rejecting a spell that was only talked of says nothing of the next time', async () => {
  const { campaign, ids } = await twoEvenings([CLIMB], [CLIMB])
  await campaign.decide(ids[0], 'reject', [1])
  expect(await campaign.briefs(ids[1])).toEqual(['1 Spider Climb unreviewed'])
})

test('a second casting is split off a row’s other lines, and both survive a rerun', async () => {
  const { campaign, id } = await withSession()
  await campaign.decide(id, 'edit', [10], { changes: { source_refs: [range(10), range(11)] } })
  await campaign.decide(id, 'split', [10])
  await campaign.run(id)
  const fireballs = (await campaign.rows(id)).filter(({ spell }) => spell === 'Fireball')
  expect(fireballs.map((row) => [row.source_refs, row.caster.name])).toEqual([
    [[range(10)], 'Brann'],
    [[range(11)], 'Brann'],
  ])
})

test('finishing sweeps the other mentions, marks the session done, and names the next', async () => {
  const { campaign, ids } = await twoEvenings(
    [CLIMB, 'Marta: Is Hallow in your book, or in mine?', 'Marta: The light is fading.'],
    ['Tom: I cast Bless.'],
  )
  const [id] = ids
  const mentions = await campaign.ask('review.mentions', { id })
  expect(mentions).toMatchObject([{ spell: 'Hallow', range: range(16) }])
  const accept = (await campaign.rows(id)).map((row) => row.id)
  expect(await campaign.ask('review.finish', { id, accept, add: mentions })).toMatchObject({ next: ids[1] })
  expect(await campaign.briefs(id)).toEqual(['1 Spider Climb accepted', '16 Hallow added'])

  await campaign.exportTo(campaign.path('done.json'), 'json', { done_only: true })
  expect(JSON.parse(campaign.read('done.json')).sessions).toMatchObject([{ id, done: true }])

  await campaign.ask('history.step', { way: 'undo' })
  expect(await campaign.ask('session.view', { id })).toMatchObject({ done: false })
  expect(await campaign.briefs(id)).toEqual(['1 Spider Climb unreviewed'])
})

test('a session is no longer done once it has another transcript', async () => {
  const { campaign, id } = await withSession()
  const accept = (await campaign.rows(id)).map((row) => row.id)
  expect(await campaign.ask('review.finish', { id, accept, add: [] })).toMatchObject({ next: null })
  expect(await openCampaign(campaign.root).ask('session.view', { id })).toMatchObject({ done: true })
  await campaign.replace(id, [...SCENE, 'Marta: And there we stop.'])
  expect(await campaign.ask('session.view', { id })).toMatchObject({ done: false })
})

test('splitting takes the second casting that the run suggested, so it isn’t offered beside it', async () => {
  const { campaign, id } = await withSession(['Tom: I cast Fire Bolt twice.', ...chatter(3)])
  expect(await campaign.briefs(id)).toEqual(['1 Fire Bolt unreviewed', '1 Fire Bolt suggested'])
  await campaign.decide(id, 'split', [1])
  expect((await campaign.briefs(id)).sort()).toEqual(['1 Fire Bolt added', '1 Fire Bolt edited'])
})

test('a name that the user has said is no spell leaves the review', async () => {
  const { campaign, id } = await withSession(['Tom: I cast Zorbling Lash at him.', ...chatter(3)])
  expect(await campaign.ask('queue.groups')).toHaveLength(1)
  await markDismissed(campaign.folder, { heard: 'Zorbling Lash', variants: [] }, true)
  expect([await campaign.rows(id), await campaign.ask('queue.groups')]).toEqual([[], []])
})

test('a cast stays in sight after the same garbled words were rejected elsewhere', async () => {
  const garbled = 'Zoë: I cast missy step to get behind him.'
  const { campaign, ids } = await twoEvenings([garbled], [garbled])
  expect(await campaign.briefs(ids[1])).toEqual(['1 Misty Step unreviewed'])
  await campaign.decide(ids[0], 'reject', [1])
  expect(await campaign.briefs(ids[1])).toEqual(['1 Misty Step suggested'])
})

test('finishing passes over a row that was rejected or withdrawn since it was shown', async () => {
  const guess = 'Tom: I cast Zorbling Lash at him.'
  const { campaign, ids } = await twoEvenings([guess], ['Tom: I cast Bless.', CLIMB, guess])
  const [, id] = ids
  const accept = (await campaign.rows(id)).map((row) => row.id)
  await campaign.decide(ids[0], 'reject', [1])
  await campaign.decide(id, 'reject', [16])
  await campaign.ask('review.finish', { id, accept, add: [] })
  expect(await campaign.briefs(id)).toEqual(['1 Bless accepted', '16 Spider Climb rejected'])
})

test('the session’s own Undo takes back Done, and not the decision before it', async () => {
  const { campaign, ids } = await twoEvenings([CLIMB, 'Tom: I cast Bless.'], [CLIMB])
  const [id] = ids
  await campaign.decide(id, 'reject', [1])
  await campaign.ask('review.finish', { id, accept: [(await campaign.rows(id))[1].id], add: [] })
  await campaign.act(id, { kind: 'undo' })
  expect(await campaign.briefs(id)).toEqual(['1 Spider Climb rejected', '16 Bless unreviewed'])
  expect(await campaign.ask('session.view', { id })).toMatchObject({ done: false })
})

test('an Undo that comes while a group is being saved takes back that group, and nothing else', async () => {
  const { campaign, ids } = await twoEvenings([CLIMB, 'Tom: I cast Bless.'], [CLIMB])
  await campaign.decide(ids[0], 'accept', [16])
  const [{ rows }] = await campaign.ask('queue.groups')
  await Promise.all([
    campaign.ask('queue.decide', { verdicts: rows.map((row) => ({ ...row, kind: 'reject' })) }),
    campaign.ask('history.step', { way: 'undo' }),
  ])
  expect(await campaign.briefs(ids[0])).toEqual(['1 Spider Climb unreviewed', '16 Bless accepted'])
  expect(await campaign.briefs(ids[1])).toEqual(['1 Spider Climb unreviewed'])
})

test('a second casting is split off on the selected line, also where the row doesn’t cite it', async () => {
  const { campaign, id } = await withSession()
  await campaign.decide(id, 'edit', [10], { changes: { source_refs: [range(10)] } })
  await campaign.decide(id, 'split', [10], { line: 11 })
  const fireballs = (await campaign.rows(id)).filter(({ spell }) => spell === 'Fireball')
  expect(fireballs.map((row) => row.source_refs)).toEqual([[range(10)], [range(11)]])
})

test.each([
  ['firebolt', 'Fire Bolt'],
  ['enlarge', 'Enlarge/Reduce'],
])('a long line is quoted where it says “%s”', async (said, spell) => {
  const preamble = 'Well, the ferry is late and the rope is wet and nobody has paid me yet, '.repeat(3)
  const { campaign } = await twoEvenings([`Tom: ${preamble}so I cast ${said} on him.`], ['Tom: Good night.'])
  const [group] = await campaign.ask('queue.groups')
  expect(await campaign.ask('queue.rows', group.rows)).toMatchObject([{ cast: { spell }, match: said }])
})

test('a row is quoted where the spell is cast, and not where it is first talked of', async () => {
  const { campaign, id } = await withSession(['Zoë: Does Bless stack?', ...chatter(3), 'Zoë: I cast Bless.'])
  await campaign.decide(id, 'edit', [lineOf((await campaign.rows(id)).at(-1)!)!], {
    changes: { source_refs: [range(1), range(5)] },
  })
  const row = (await campaign.rows(id)).find(({ source_refs }) => source_refs.length === 2)!
  const { units } = await readSessionSource(campaign.folder, id)
  expect(snippetOf(row, units).before).toMatch(/I cast $/)
})
