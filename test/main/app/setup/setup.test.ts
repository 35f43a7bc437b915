import { expect, test } from 'vitest'
import { guessSetup } from '../../../../src/main/app/setup/guess'
import { newCampaign } from '../../../support/archivist'
import { temporaryFolder } from '../../../support/folders'
import { CHARACTER_NOTES, evening } from '../../../support/table'

async function campaignOf(evenings: string[][]) {
  const campaign = await newCampaign({})
  const ids: string[] = []
  for (const [i, lines] of evenings.entries()) ids.push(await campaign.add(lines, `Session ${i + 1}.txt`))
  return { campaign, ids }
}

test('the set-up finds the game master, a change of character, a guest’s evening and the classes', async () => {
  const usual = (n: number, zoe: string) =>
    evening(n, 'Marta Quill', { 'Zoe Lind': [zoe, 'Bless'], 'Tom Hart': ['Brannock', 'Fire Bolt'] })
  const guest = evening(5, 'Tom Hart', {
    'Zoe Lind': ['Wrenna', 'Bless'],
    'Marta Quill': ['Ilse', 'Guidance'],
  })
  const { campaign, ids } = await campaignOf([
    usual(1, 'Ilse'),
    usual(2, 'Ilse'),
    usual(3, 'Wrenna'),
    usual(4, 'Wrenna'),
    guest,
  ])
  expect((await campaign.ask('library.view')).needs_setup).toBe(true)

  await campaign.ask('setup.apply', await guessSetup(campaign.folder, temporaryFolder(CHARACTER_NOTES)))
  expect(await Promise.all([ids[1], ids[2], ids[4]].map(campaign.casters))).toEqual([
    ['Ilse Varrow', 'Brannoc'],
    ['Wrenna', 'Brannoc'],
    ['Wrenna', 'Ilse Varrow'],
  ])
  expect((await campaign.ask('glossary.view')).map(({ surface }) => surface)).toContain('Gallow Mill')
  expect((await campaign.ask('library.view')).needs_setup).toBe(false)

  const party = campaign.read('party.yml')
  const again = await guessSetup(campaign.folder, null)
  expect(again.characters).toEqual(
    expect.arrayContaining([
      expect.objectContaining({ name: 'Ilse Varrow', classes: ['cleric'], level: 5 }),
      expect.objectContaining({ name: 'Wrenna', classes: ['bard'] }),
    ]),
  )
  await campaign.ask('setup.apply', again)
  expect(campaign.read('party.yml')).toBe(party)
})

test('where the evidence is thin, it says that it cannot tell', async () => {
  const { campaign } = await campaignOf([
    ['Marta: The door opens.', 'Tom: I cast Light.', 'Marta: Hello, Orrin.', 'Tom: Hello.'],
  ])
  expect(await guessSetup(campaign.folder, null)).toMatchObject({
    seats: [{ roles: [{ role: null }] }, { roles: [{ role: null }] }],
    rules: { edition: null },
  })
})

test('labels that put the character first do not make characters of the players', async () => {
  const { campaign } = await campaignOf([
    evening(1, 'DM', { 'Wrenna (Zoe)': ['Wrenna', 'Bless'], 'Brannoc (Tom)': ['Brannoc', 'Light'] }),
  ])
  expect((await campaign.ask('library.view')).characters).toEqual(['Wrenna', 'Brannoc'])
})

test('a label with a slip or with brackets in brackets is the same person', async () => {
  const labelled = (n: number, zoe: string, guest: string) =>
    evening(n, 'DM', {
      [zoe]: ['Wrenna', 'Bless'],
      'Brannoc (Tom)': ['Brannoc', 'Light'],
      [guest]: ['Osric', 'Guidance'],
    })
  const { campaign, ids } = await campaignOf([
    labelled(1, 'Wrenna (Zoe)', 'Osric (Kit)'),
    labelled(2, 'WERNNA (ZOE)', 'Osric (Kitt(guest))'),
  ])
  const setup = await guessSetup(campaign.folder, temporaryFolder(CHARACTER_NOTES))
  expect(setup.seats).toHaveLength(4)
  await campaign.ask('setup.apply', setup)
  expect(await campaign.casters(ids[1])).toEqual(['Wrenna', 'Brannoc', 'Osric'])
  expect((await campaign.ask('library.view')).characters).toEqual(['Wrenna', 'Brannoc', 'Osric'])
})

test('a numbered speaker who casts is asked about, and the answer can be seen and taken back', async () => {
  const { campaign, ids } = await campaignOf([
    ['Speaker 1: The door opens.', 'Speaker 2: I cast Light.', 'Speaker 1: It glows.'],
  ])
  const guess = () => guessSetup(campaign.folder, null)
  const first = await guess()
  expect(first.evenings).toMatchObject([
    { label: 'Speaker 2', role: null, reason: 'Couldn’t tell. Casts Light.' },
  ])
  const role = { kind: 'character', name: 'Wrenna' } as const
  await campaign.ask('setup.apply', { ...first, evenings: [{ ...first.evenings[0], role }] })
  expect(await campaign.casters(ids[0])).toEqual(['Wrenna'])

  const second = await guess()
  expect(second.evenings).toMatchObject([{ label: 'Speaker 2', role, reason: null }])
  await campaign.ask('setup.apply', { ...second, evenings: [{ ...second.evenings[0], role: null }] })
  expect(await campaign.casters(ids[0])).not.toEqual(['Wrenna'])
})

test('a correction of what a label says is still there the second time', async () => {
  const { campaign } = await campaignOf([
    evening(1, 'DM', { 'Wrenna (Zoe)': ['Wrenna', 'Bless'], 'Brannoc (Tom)': ['Brannoc', 'Light'] }),
  ])
  const notes = temporaryFolder(CHARACTER_NOTES)
  const first = await guessSetup(campaign.folder, notes)
  const seats = first.seats.map((seat) =>
    seat.labels.includes('Wrenna (Zoe)')
      ? { ...seat, roles: [{ role: { kind: 'character', name: 'Brannoc' } as const, from: null }] }
      : seat,
  )
  await campaign.ask('setup.apply', { ...first, seats })
  const party = campaign.read('party.yml')
  await campaign.ask('setup.apply', await guessSetup(campaign.folder, notes))
  expect(campaign.read('party.yml')).toBe(party)
})

test('two people with one role have a row each', async () => {
  const { campaign } = await campaignOf([
    evening(1, 'Marta Quill', { 'Zoe Lind': ['Ilse', 'Bless'] }),
    evening(2, 'Tom Hart', { 'Zoe Lind': ['Ilse', 'Light'] }),
    evening(3, 'Marta (phone)', { 'Zoe Lind': ['Ilse', 'Guidance'] }),
  ])
  const { seats } = await guessSetup(campaign.folder, null)
  expect(seats.map(({ labels }) => labels)).toEqual([
    ['Zoe Lind'],
    ['Marta Quill', 'Marta (phone)'],
    ['Tom Hart'],
  ])
})
