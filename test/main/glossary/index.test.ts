import { join } from 'node:path'
import { expect, test } from 'vitest'
import { offerTerms } from '../../../src/main/app/glossary/import'
import { campaignProposals } from '../../../src/main/app/glossary/proposals'
import { suggest } from '../../../src/main/glossary/suggest'
import { glossarySchema } from '../../../src/shared/contracts/glossary'
import { partySchema } from '../../../src/shared/contracts/party'
import { newCampaign, text } from '../../support/archivist'
import { runCli } from '../../support/cli'
import { temporaryFolder } from '../../support/folders'

const VAULT = {
  'NPCs/Maelisande.md': '---\naliases: [The Tide Witch]\n---\nShe means to drown the town.\n',
  'Locations/Orrowmere.md': 'A harbour town.\n',
  'Sessions/Session 1.md': 'We met [[Maelisande]].\n',
  '.obsidian/app.json': '{}',
}
const TALK = Array.from({ length: 12 }, (_, i) => [
  `Marta: You see Melisand on the wall, and Melisand says ${i} words to Quillon.`,
  'Tom: I ask Quillon what the road to Oramere is like, and then I tell Ilsa about it.',
]).flat()

test('glossary import takes names, kinds and aliases, and none of the prose', async () => {
  const folder = temporaryFolder(VAULT)
  const { terms } = (await runCli(['glossary', 'import', folder, '--json'])).json()
  expect(terms).toMatchObject([
    { surface: 'Orrowmere', kind: 'place', note: 'Orrowmere' },
    { surface: 'Maelisande', kind: 'person', aliases: ['The Tide Witch'] },
  ])
  const { stdout } = await runCli(['glossary', 'import', folder])
  expect(stdout).not.toContain('drown')
  const files = temporaryFolder({ 'g.yml': stdout, 's.txt': text(TALK) })
  const proposed = (
    await runCli(['glossary', 'suggest', '--glossary', join(files, 'g.yml'), join(files, 's.txt'), '--json'])
  ).json()
  expect(proposed.mishearings).toContainEqual(
    expect.objectContaining({ term: 'Maelisande', heard: 'Melisand', count: 24 }),
  )
  expect(proposed.names).toContainEqual({ name: 'Quillon', count: 24 })
})

test.each([
  ['names.txt', 'Orrowmere\r\nMaelisande\r\nGoody Tarn\r\n'],
  ['names.md', '- Orrowmere\n- [[Maelisande]]\n- Goody Tarn\n'],
  ['names.csv', '\ufeffName;Type\nOrrowmere;Place\nMaelisande;NPC\nGoody Tarn;NPC\n'],
])('a list in %s gives its names', async (name, content) => {
  const { terms } = (
    await runCli(['glossary', 'import', join(temporaryFolder({ [name]: content }), name), '--json'])
  ).json()
  expect(terms.map(({ surface }: { surface: string }) => surface).sort()).toEqual([
    'Goody Tarn',
    'Maelisande',
    'Orrowmere',
  ])
})

test('importing again offers only what is new, and a dismissed proposal never returns', async () => {
  const campaign = await newCampaign()
  await campaign.add(TALK)
  const offer = (files: Record<string, string>) =>
    offerTerms(campaign.folder, [temporaryFolder(files)], () => {})
  await campaign.ask('glossary.edit', {
    kind: 'import',
    senses: (await offer(VAULT)).terms.map(({ sense }) => sense),
  })
  expect(await offer({ ...VAULT, 'NPCs/Pell.md': '' })).toMatchObject({
    known: 2,
    terms: [{ sense: { surface: 'Pell' } }],
  })

  const heard = async () =>
    (await campaignProposals(campaign.folder, () => {})).mishearings.map(({ heard }) => heard)
  expect(await heard()).toEqual(expect.arrayContaining(['Melisand', 'Oramere', 'Ilsa']))
  await campaign.ask('glossary.edit', {
    kind: 'dismiss',
    dismissal: { heard: 'Oramere', term: 'Orrowmere' },
    dismissed: true,
  })
  await campaign.ask('glossary.edit', { kind: 'avoid', surface: 'Maelisande', heard: 'Melisand' })
  expect(await heard()).toEqual(['Ilsa'])
})

test('a phrase that is about as like a party member as a place is proposed for the member', async () => {
  const lines = Array.from({ length: 12 }, (_, i) => ({
    speaker: 'Marta',
    text: `So then Tamorin rolls a ${i}.`,
  }))
  const proposedFor = async (characters) => {
    const { mishearings } = await suggest({
      glossary: glossarySchema.parse({ terms: [{ surface: 'Tamarin' }, { surface: 'Taemerin' }] }),
      party: partySchema.parse({ characters }),
      transcripts: [lines],
    })
    return mishearings.map(({ heard, term }) => [heard, term])
  }
  expect(await proposedFor([])).toEqual([['Tamorin', 'Tamarin']])
  expect(await proposedFor([{ name: 'Taemerin' }])).toEqual([['Tamorin', 'Taemerin']])
})
