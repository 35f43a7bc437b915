import { expect, test } from 'vitest'
import { createChokepoint, loadGlossary, parseGlossary } from '../../../src/main/glossary'
import { withRightSpellings } from '../../../src/shared/wording/right-spellings'

const YAML = `terms:
  - { surface: Sable, kind: person, avoid: [Stable, Saybel, Will] }
  - { surface: Captain Ilse Varrow, kind: person, aliases: [the Heron], avoid: [Elsa, Elsa Barrow] }
  - { surface: Tomas Varrow, kind: person }
  - { surface: "Orrowmere, the Sunk Town", kind: place }
  - { surface: The Kettle, kind: place }
  - { surface: Pell, avoid: [Pail, Sable] }
  - { surface: Pol, avoid: [Pail] }
`
const glossary = await loadGlossary(await parseGlossary(YAML, 'g.yml'))
const marksIn = (text) => glossary.findTerms([{ id: 1, text }])

test.each([
  ['Ask Stable.', 'Ask Sable.'],
  ["That is Stable's horse, in the stables.", "That is Sable's horse, in the stables."],
  ['Stables are for horses. Is he stable?', 'Stables are for horses. Is he stable?'],
  ['so saybel goes first', 'so Sable goes first'],
  ['Will you roll? Will, you too. I will.', 'Will you roll? Sable, you too. I will.'],
  ['Elsa nods. I am Elsa Barrow.', 'Ilse nods. I am Ilse Varrow.'],
  ['Two terms claim Pail, and Sable is a right name.', 'Two terms claim Pail, and Sable is a right name.'],
])('"%s" reads "%s"', (heard, right) => {
  expect(withRightSpellings(heard, marksIn(heard))).toBe(right)
})

test.each([
  ['The Heron waves.', ['Captain Ilse Varrow']],
  ['Ilse and Tomas ride to Orrowmere.', ['Captain Ilse Varrow', 'Tomas Varrow', 'Orrowmere, the Sunk Town']],
  ['The Captain is a Varrow.', []],
  ['We drink at the Kettle.', ['The Kettle']],
  ['The kettle boils. Put the kettle on.', []],
  ['we drink at the kettle', ['The Kettle']],
])('"%s" mentions %j', (text, surfaces) => {
  expect(marksIn(text).map(({ surface }) => surface)).toEqual(surfaces)
})

test('a name resolves to its one term, however it is written', () => {
  expect(
    ['the heron', 'Elsa', 'Tomas', 'Varrow', 'Pail'].map((name) => glossary.termNamed(name)?.surface),
  ).toEqual(['Captain Ilse Varrow', 'Captain Ilse Varrow', 'Tomas Varrow', undefined, undefined])
})

test("a run's check leaves an everyday word's other uses alone, and takes an alias as right", async () => {
  const chokepoint = createChokepoint({
    name: 'g.yml',
    mediaType: 'application/yaml',
    bytes: Buffer.from(YAML),
  })
  const bundle = await chokepoint.run({ text: 'The Heron is stable, in the Stables with Stable.' }, 'id')
  expect(bundle.matched_urns).toHaveLength(2)
  expect(bundle.all_conflicts).toMatchObject([{ heard: 'Stable', count: 1 }])
})
