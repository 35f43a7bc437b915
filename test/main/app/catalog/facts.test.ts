import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { importedFacts, importHomebrew } from '../../../../src/main/app/catalog/homebrew'
import { staleSessions } from '../../../../src/main/app/sessions/library'
import { readHomebrew } from '../../../../src/main/modules/dnd/homebrew'
import { factsFileOf } from '../../../../src/shared/contracts/homebrew-facts'
import { draftText, type DraftSpell, newCatalog } from '../../../../src/shared/contracts/overlay-draft'
import { MODEL, newCampaign, PARTY, SCENE, snapshot } from '../../../support/archivist'

const [OVERLAY, FACTS] = ['campaign-spells.json', 'spell-facts.json']
const draftOf = (...spells: DraftSpell[]) =>
  draftText({ catalogs: [{ ...newCatalog('campaign', 'Ours'), spells }] })
const name = 'Lantern of Tides'
const facts = { level: 2, school: 'tidemancy', time: 'bonus', concentration: true } as const

async function table(files: Record<string, string> = {}) {
  const overlay = JSON.stringify(JSON.parse(draftOf({ name })))
  const campaign = await newCampaign({ 'party.yml': PARTY, [OVERLAY]: overlay, ...files })
  const id = await campaign.add(SCENE.with(4, `Zoë: I cast ${name}.`))
  const save = async (text: string) =>
    campaign.ask('catalog.save', { text, base: (await campaign.ask('catalog.open')).base, overwrite: false })
  const row = async () => (await campaign.rows(id))[1]
  return { campaign, id, save, row, overlay, stored: () => JSON.parse(campaign.read(FACTS)).spells }
}

test('facts are saved beside the overlay, show on casts, and make the offline run stale', async () => {
  const { campaign, id, save, row, overlay, stored } = await table()
  const { base } = await campaign.ask('catalog.open')
  const text = draftOf({ name, facts })
  expect(await campaign.ask('catalog.draft', { text, base })).toMatchObject({ unsaved: true, affected: [] })
  expect(await save(text)).toMatchObject({ text, check: { unsaved: false } })
  expect([campaign.read(OVERLAY), stored()]).toEqual([overlay, [{ name, ...facts }]])
  expect(await row()).toMatchObject({ spell: name, spell_level: 2, school: 'tidemancy' })
  expect(await staleSessions(campaign.folder)).toEqual([id])
  await campaign.run(id)
  expect(await staleSessions(campaign.folder)).toEqual([])
  expect(Object.values(snapshot(campaign.path('sessions', id, 'runs'))).join()).toContain('spell_facts')
  expect(await row()).toMatchObject({ spell: name, status: 'unreviewed' })

  await save(draftOf({ name }))
  expect(existsSync(campaign.path(FACTS))).toBe(false)
})

test('no fact is sent to a model', async () => {
  const { campaign, id, save } = await table()
  await save(draftOf({ name, facts }))
  const server = await campaign.useModel()
  await campaign.run(id, MODEL).catch(() => undefined)
  expect(JSON.stringify(server.requests)).toContain(name)
  expect(JSON.stringify(server.requests)).not.toContain('tidemancy')
})

test('facts follow a rename that was made in a text editor, and those of an absent spell are kept', async () => {
  const absent = { name: 'Moon Hook', level: 1 }
  const { campaign, row, stored } = await table({
    [FACTS]: JSON.stringify(factsFileOf([{ name, level: 0 }, absent])),
  })
  campaign.write(OVERLAY, draftOf({ name: 'Tidelamp', aliases: [name] }))
  expect(await row()).toMatchObject({ spell: 'Tidelamp', spell_level: 0, school: null })
  await campaign.ask('catalog.teach', { heard: 'Gull Call', alias_of: null })
  expect(stored()).toEqual([{ name: 'Tidelamp', level: 0 }, absent])
})

test('a name that becomes an alias of a published spell gives it no facts', async () => {
  const { campaign, row } = await table({ [FACTS]: JSON.stringify(factsFileOf([{ name, level: 9 }])) })
  campaign.write(OVERLAY, draftOf({ name: 'Light', aliases: [name] }))
  expect(await row()).toMatchObject({ spell: 'Light', spell_level: 0 })
})

test('an impossible fact is a problem at its place', async () => {
  const { campaign } = await table()
  const check = await campaign.ask('catalog.draft', {
    text: draftOf({ name, facts: { level: 12 } }),
    base: '',
  })
  expect(check.problems).toMatchObject([{ path: ['catalogs', 0, 'spells', 0, 'facts', 'level'] }])
})

test('facts from a newer version are refused, and nothing is written', async () => {
  const { campaign } = await table()
  campaign.write(FACTS, '{"schema_version": "notarius.spell-facts.v2"}')
  const before = snapshot(campaign.root)
  await expect(campaign.ask('catalog.teach', { heard: 'Gull Call', alias_of: null })).rejects.toMatchObject({
    code: 'newer_version',
  })
  expect(snapshot(campaign.root)).toEqual(before)
})

test('an import offers only the facts that are missing', async () => {
  const { campaign } = await table()
  const offers = await campaign.ask('catalog.offer', {
    text: draftOf({ name, facts: { level: 3 } }),
    spells: [name, 'Fireball'].map((each) => ({ name: each, facts: { level: 1, school: 'illusion' } })),
  })
  expect(offers.map(({ verdict, spell }) => [verdict, spell.facts])).toEqual([
    ['new_facts', { school: 'illusion' }],
    ['known', undefined],
  ])
})

test.each([
  '5e-database.json',
  '5etools.json',
  'foundry-pack.db',
  'fvtt-Actor-ilse.json',
  'gmbinder.md',
  'homebrewery-v3.md',
  'open5e-v1.json',
  'open5e-v2.json',
])('%s gives its spells’ facts', async (file) => {
  const { spells } = await importHomebrew([
    join(import.meta.dirname, '../../../fixtures/samples/homebrew', file),
  ])
  const rest = { time: 'action', concentration: false }
  expect(importedFacts(spells).spells).toEqual([
    { name: 'Brine Whistle', level: 0, school: 'evocation', ...rest },
    { name: "Maëlle's Borrowed Lantern", level: 2, school: 'illusion', ...rest },
    { name: 'Tithe of Moths, Greater', level: 4, school: 'necromancy', ...rest },
  ])
})

test.each([
  [
    'Name,Level,School,Casting Time,Duration\nTide Call,2nd,Tidemancy,1 bonus action,"Concentration, 1 hour"',
    facts,
  ],
  [
    '## Tide Call\n*Second-level tidemancy*\nCasting Time: 1 bonus action\nDuration: Concentration, 1 hour',
    facts,
  ],
  [
    '{"spell":[{"name":"Tide Call","level":1,"school":"T","time":[{"unit":"minute"}],"duration":[{"concentration":true}]}]}',
    { level: 1, school: 'transmutation', time: 'longer', concentration: true },
  ],
  ['Tide Call (cantrip)', { level: 0 }],
  ['Name,Level,School\nTide Call,12,soup', undefined],
])('%j gives the facts that it states, and no others', async (text, stated) => {
  const { spells } = await readHomebrew({ name: 'brew', bytes: Buffer.from(text) })
  expect(spells).toEqual([{ name: 'Tide Call', facts: stated }])
})
