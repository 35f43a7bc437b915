import { readFileSync } from 'node:fs'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { parse, stringify } from 'yaml'
import { parseYaml } from '../../src/main/encoding/yaml'
import { parseGlossary } from '../../src/main/engine/glossary'
import { readPlainTerms } from '../../src/main/engine/glossary/plain-yaml'
import { glossarySchema } from '../../src/shared/glossary'

const long = 'A town on the coast, where the party has been more often than it would like, and owes money.'
const terms = [
  { surface: "Orrin's Rest", definition: long, status: 'draft', confidence: 0.5, avoid: ['a b', 'c'] },
]
const USUAL = [
  readFileSync('examples/glossary.yml', 'utf8'),
  stringify({ version: 1, terms }),
  stringify({ terms }, { indentSeq: false }),
  `---\nterms:\n  - { surface: "a, b", definition: It's 10 feet., critical: true, avoid: [x, 'y''s'] } # note\n  - {surface: c, avoid: []}\n`,
  `terms:\n  - surface: a\n    definition: >\n      One line\n      and another.\n    scope: core\n  - surface: "b"\n`,
]

test.each(USUAL)('a usual layout is read without the library, to the same result (%#)', (text) => {
  expect(readPlainTerms(text)).toEqual(parse(text).terms)
})

test('however a file is mistyped, the result or the error is that of the library and the schema', async () => {
  const piece = fc.constantFrom(
    ...' \n#:-,[]{}"\'\\&*!|>?%@1.~\t',
    ': ',
    ' #',
    '- ',
    '\n  ',
    '\n    ',
    '\n      ',
    '',
    'null',
    'True',
    '1e3',
    'avoid: ',
    'é',
  )
  const typos = fc.array(fc.tuple(fc.nat(9999), fc.nat(3), piece), { minLength: 1, maxLength: 3 })
  const outcome = async (read) => {
    try {
      return await read()
    } catch (error) {
      return error.message
    }
  }
  let readQuickly = 0
  await fc.assert(
    fc.asyncProperty(fc.constantFrom(...USUAL), typos, async (text, changes) => {
      for (const [place, removed, added] of changes) {
        const at = place % text.length
        text = text.slice(0, at) + added + text.slice(at + removed)
      }
      if (!readPlainTerms(text)) return
      readQuickly++
      expect(await outcome(() => parseGlossary(text, 'g.yml'))).toEqual(
        await outcome(() => parseYaml(text, 'g.yml', glossarySchema).value.terms),
      )
    }),
    { seed: 1, numRuns: 5000 },
  )
  expect(readQuickly).toBeGreaterThan(500)
})

test('a confidence in quotes is read as its number', async () => {
  expect(await parseGlossary('terms:\n  - surface: a\n    confidence: "0.8"\n', 'g.yml')).toMatchObject([
    { confidence: 0.8 },
  ])
})
