import { rmSync } from 'node:fs'
import { expect, test } from 'vitest'
import { proposeSpells } from '../../../../src/main/app/catalog/proposals'
import { staleSessions } from '../../../../src/main/app/sessions/library'
import { newCampaign, openCampaign, PARTY, SCENE } from '../../../support/archivist'
import { runCli } from '../../../support/cli'

const OVERLAY = 'campaign-spells.json'
const BREW = [
  'Zoë: I cast Brine Whistle at the tall one.',
  'Marta: Roll damage for Brine Whistle.',
  'Zoë: I cast brine wissle again.',
  'Tom: I cast Moon Hook.',
]

async function hearing(lines: string[], files: Record<string, string> = {}) {
  const campaign = await newCampaign({ 'party.yml': PARTY, ...files })
  const id = await campaign.add([...SCENE, ...lines])
  const proposed = async () => (await proposeSpells(openCampaign(campaign.root).folder)).spells
  const names = async () => (await proposed()).map(({ heard }) => heard)
  const settle = (heard: string, as: object, variants: string[] = []) =>
    campaign.ask('catalog.settle', { heard, variants, as })
  const undo = ({ entry }: { entry: number }) => campaign.ask('history.step', { way: 'undo', entry })
  return { campaign, id, proposed, names, settle, undo }
}

test('unknown names come with their lines and spellings, the likeliest first', async () => {
  const { campaign, proposed } = await hearing(BREW)
  const [first, ...rest] = await proposed()
  expect(first).toMatchObject({ heard: 'Brine Whistle', count: 3, variants: ['brine wissle'] })
  expect(first.lines.map(({ unit_id, match }) => `${unit_id} ${match}`)).toEqual([
    '12 Brine Whistle',
    '13 Brine Whistle',
    '14 brine wissle',
  ])
  expect(rest).toMatchObject([{ heard: 'Moon Hook', count: 1 }])

  const { stdout } = await runCli(['campaign', 'suggest', campaign.root, '--json'])
  expect(JSON.parse(stdout)).toMatchObject({
    spells: [
      { heard: 'Brine Whistle', count: 3 },
      { heard: 'Moon Hook', count: 1 },
    ],
  })
})

test.each([
  ['Tithe of Moths', ['Zoë: I use my Tithe of Moths.', 'Marta: He makes a save against Tithe of Moths.']],
  ['Gull Step', ['Zoë: I will activate Gull Step.', 'Tom: Good.', 'Zoë: I am going to activate Gull Step.']],
  ['Gull Hop', ['Zoë: i cast gull hop quickly', 'Tom: ok', 'Zoë: i cast gull hop straight up']],
  ['Light Lance', ['Zoë: I cast Light Lance at him.', 'Tom: Good.', 'Zoë: I cast Light Lance.']],
  ['Moon Hook', ['Zoë: Then I will cast moon', 'Zoë: hook on him.', 'Tom: I cast moon hook.']],
])('%s is found', async (name, lines) => {
  expect(await (await hearing(lines)).names()).toEqual([name])
})

test('features, gear, people, terms, known spells and chatter are not proposed', async () => {
  const lines = [
    'Tom: I use my Second Wind.',
    'Tom: I cast Lay of Hands.',
    'Zoë: I cast Vigilant Blessing on Brann.',
    'Tom: I use my Short Sword.',
    'Tom: I use my Bag of Holding.',
    'Marta: Roll for Animal Handling check.',
    'Marta: Roll for Initiative.',
    'Zoë: I cast Brann a look.',
    'Zoë: I use the Gallow Stone.',
    'Tom: I cast fire ball.',
    'Tom: I cast Pass without Trace.',
    'Marta: The torches cast shadows.',
    'Tom: Can I use the bathroom?',
  ]
  const glossary = 'terms:\n  - { surface: Gallow Stone, definition: A landmark. }\n'
  expect(await (await hearing([...lines, ...lines], { 'glossary.yml': glossary })).names()).toEqual([])
})

test('a name whose suggestion was rejected is not proposed for that line', async () => {
  const { campaign, id, names } = await hearing(['Tom: I cast Moon Hook.'])
  await campaign.decide(id, 'reject', [12])
  expect(await names()).toEqual([])
})

test('a new spell takes its spellings as aliases, and Undo leaves later additions', async () => {
  const { campaign, id, names, settle, undo } = await hearing(BREW)
  const before = campaign.read(OVERLAY)
  const made = await settle('Brine Whistle', { kind: 'spell' }, ['brine wissle'])
  expect(await names()).toEqual(['Moon Hook'])
  await campaign.run(id)
  expect(await campaign.briefs(id)).toContain('12 Brine Whistle unreviewed')

  const aliased = await settle('Moon Hook', { kind: 'alias', of: 'Moonbeam' })
  await undo(made)
  expect(JSON.parse(campaign.read(OVERLAY)).catalogs.at(-1).spells).toEqual([
    { name: 'Moonbeam', aliases: ['Moon Hook'] },
  ])
  await undo(aliased)
  expect(JSON.parse(campaign.read(OVERLAY))).toEqual(JSON.parse(before))
})

test('a new spell that was edited since is not taken back', async () => {
  const { campaign, settle, undo } = await hearing(BREW)
  const made = await settle('Moon Hook', { kind: 'spell' })
  await campaign.ask('catalog.teach', { heard: 'Lunar Gaff', alias_of: 'Moon Hook' })
  await expect(undo(made)).rejects.toMatchObject({ code: 'stale' })
  expect(campaign.read(OVERLAY)).toContain('Lunar Gaff')
})

test('"nothing" is remembered, makes no run stale, and can be undone at once or later', async () => {
  const { campaign, names, settle, undo } = await hearing(BREW)
  await undo(await settle('Moon Hook', { kind: 'nothing' }))
  await settle('Brine Whistle', { kind: 'nothing' }, ['brine wissle'])
  expect([await names(), await staleSessions(campaign.folder)]).toEqual([['Moon Hook'], []])

  const later = openCampaign(campaign.root)
  await later.ask('catalog.restore', (await later.ask('catalog.dismissed'))[0])
  expect(await names()).toEqual(['Brine Whistle', 'Moon Hook'])
})

test('dismissals from a newer version are refused, untouched', async () => {
  const newer = '{"schema_version": "notarius.not-spells.v2"}'
  const { campaign, settle } = await hearing(BREW, { 'not-spells.json': newer })
  await expect(settle('Moon Hook', { kind: 'nothing' })).rejects.toMatchObject({ code: 'newer_version' })
  expect(campaign.read('not-spells.json')).toBe(newer)
})

test('a session whose lines cannot be read is named', async () => {
  const { campaign, id } = await hearing(BREW)
  rmSync(campaign.path('sessions', id, 'units'), { recursive: true })
  expect(await proposeSpells(campaign.folder)).toEqual({ spells: [], unread: ['Session 1'] })
})
