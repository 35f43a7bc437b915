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
