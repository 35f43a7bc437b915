import { expect, test } from 'vitest'
import { glossaryFrom } from '../../../src/main/app/glossary/import'
import { temporaryFolder } from '../../support/folders'

async function termsOf(files: Record<string, string>) {
  const { terms } = await glossaryFrom([temporaryFolder(files)])
  return terms.map(({ surface, kind, aliases }) => [surface, kind, ...aliases].join(', ')).sort()
}

test('a Logseq page is named by its last part, and has the kind of the part before', async () => {
  expect(
    await termsOf({
      'pages/Places___Millbrook.md': 'alias:: the Brook\n\n- A village.\n',
      'pages/NPC%2FSella Brack.md': '- The reeve.\n',
    }),
  ).toEqual(['Millbrook, place, the Brook', 'Sella Brack, person'])
})

test('in a flat vault, one note with a type does not rule out the others', async () => {
  expect(
    await termsOf({
      'Hob.md': '---\ntype: npc\n---\n',
      'Millbrook.md': 'A village.',
      'Orla.md': 'A pedlar.',
    }),
  ).toEqual(['Hob, person', 'Millbrook, other', 'Orla, other'])
})

test('a name with and without its article is one term, unless the kinds differ', async () => {
  expect(
    await termsOf({
      'Places/The Saltspire.md': '',
      'Places/The Raven.md': '',
      'Lore/Saltspire.md': '',
      'People/Raven.md': '',
    }),
  ).toEqual(['Raven, person', 'Saltspire, place, The Saltspire', 'The Raven, place'])
})

test('a vault’s upkeep gives no term', async () => {
  expect(
    await termsOf({
      'Lore/Timeline.md': 'Long ago.',
      'Characters/Hob - Character Sheet.md': 'Strong.',
      'Characters/Party at level 3.md': 'Weak.',
      'Characters/GM_04_031426_Hob.md': 'Dear diary.',
      'NPCs.md': 'Last updated: 2026-03-14\n\n- Hob\n- Orla\n- Sella\n',
    }),
  ).toEqual(['Hob, person', 'Orla, person', 'Sella, person'])
})
