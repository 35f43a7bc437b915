import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import fc from 'fast-check'
import iconv from 'iconv-lite'
import { expect, test } from 'vitest'
import { importHomebrew } from '../../../../../src/main/app/catalog/homebrew'
import { defaultOverlay } from '../../../../../src/main/modules/dnd/catalog/books'
import { checkOverlay } from '../../../../../src/main/modules/dnd/catalog/overlay'
import { readHomebrew, readPastedNames, toOverlay } from '../../../../../src/main/modules/dnd/homebrew'
import { NotariusError } from '../../../../../src/shared/contracts/errors'
import { mutated } from '../../input/mutations'
import { temporaryFolder } from '../../../../support/folders'

const folder = join(import.meta.dirname, '../../../../fixtures/samples/homebrew')
const expected = JSON.parse(readFileSync(join(folder, 'expected.json'), 'utf8'))
const samples = Object.keys(expected)

async function imported(files) {
  const home = temporaryFolder(files)
  const result = await importHomebrew(Object.keys(files).map((name) => join(home, name)))
  const spells = result.overlay?.catalogs[0].spells ?? []
  return { ...result, names: spells.map(({ name, aliases = [] }) => [name, ...aliases].join('/')) }
}

test.each(samples)('%s gives its spells as a valid overlay, in any encoding', async (name) => {
  const bytes = readFileSync(join(folder, name))
  const text = bytes
    .toString()
    .replace(/^\uFEFF/, '')
    .replace(/\r?\n/g, '\r\n')
  for (const content of [bytes, iconv.encode(text, 'windows-1252'), iconv.encode(text, 'utf-16le')]) {
    const { overlay, problems, names } = await imported({ 'renamed.dat': content })
    expect(names).toEqual(expected[name].spells.map(({ name, aliases }) => [name, ...aliases].join('/')))
    expect(problems).toEqual([])
    expect(checkOverlay(overlay).ok).toBe(true)
  }
})

test('every sample at once gives each spell once', async () => {
  const { overlay, spells, problems } = await importHomebrew(samples.map((name) => join(folder, name)))
  expect(overlay.catalogs[0].spells).toHaveLength(3)
  expect(spells.length).toBeGreaterThan(30)
  expect(problems).toEqual([])
})

test('known names take their catalog’s spelling, and an alias that collides is left out', async () => {
  const { names, problems, overlay } = await imported({
    'a.json': JSON.stringify({
      FIREBALL: ['Big Boom'],
      hex: [],
      Gust2: ['Shield', 'Tide Call', 'Puff'],
      'Tide Call': ['puff'],
    }),
  })
  expect(names).toEqual(['Fireball/Big Boom', 'Hex', 'Gust2/Puff', 'Tide Call'])
  expect(problems).toHaveLength(3)
  expect(problems[0]).toBe('a.json, Gust2: left out the alias "Shield", which already stands for Shield.')
  expect(checkOverlay({ ...overlay, catalogs: [...defaultOverlay().catalogs, ...overlay.catalogs] }).ok).toBe(
    true,
  )
})

test.each([
  [
    '{"spell":[{"name":"Tide Call"},{"level":1},{"name":7},null]}',
    3,
    'spell[1]: skipped, as its name is missing',
  ],
  ['[{"name":"Tide Call","level":1},{"name":" ","level":1}]', 1, '[1]: skipped, as its name is empty'],
  ['[{"name":"Tide Call"},{"desc":"A wave."}]', 1, '[1]: skipped, as its name is missing'],
  ['Name,Level\n,2\nTide Call,1', 1, 'row 2: skipped, as its name is empty'],
  ['Name,Level\nMoths, Greater,2\nTide Call,1', 1, 'row 2: skipped, as it has more cells'],
  ['Tide Call\nThese are from the second book.', 1, "line 2: skipped, as it doesn't look like"],
  [
    '{"count":9,"next":"https://example.invalid/2","results":[{"name":"Tide Call"}]}',
    1,
    'one page of a longer list',
  ],
  ['{"name":"Tide Call","type":"spell"}\n{"name":"Bro\n{"name":"Rope","type":"loot"}', 1, 'line 2: skipped'],
])('a bad entry in %j is reported, and the rest kept', async (content, count, problem) => {
  const { names, problems } = await imported({ brew: content })
  expect(names).toEqual(['Tide Call'])
  expect(problems).toHaveLength(count)
  expect(problems[0]).toContain(problem)
})

test.each([
  ['a bulleted list under headings', '# Mine\nCantrips:\n- Tide Call\n\n2nd Level\n* **Moth Dust** (ritual)'],
  ['a numbered list with levels', '1. Tide Call - 1st level\n2) Moth Dust (necromancy)'],
  ['a column with a header', 'Spell Name\n"Tide Call"\nMoth Dust'],
  ['a table with a title', 'My spells;;\n\nLEVEL;SPELL;NOTES\n1;Tide Call;x\n;;\n2;Moth Dust;'],
  ['a table with no header', 'Tide Call\t1\tEvocation\nMoth Dust\t2\tIllusion'],
  ['a Markdown table', '# Mine\n\n| Level | Name |\n|---|---|\n| 1 | *Tide Call* |\n| 2 | Moth Dust |'],
  [
    'text from a book',
    'Tide Call\n1st-level evocation\nCasting Time: 1 action\nA wave comes.\nMoth Dust\nIllusion cantrip',
  ],
  [
    'a brew with a feature',
    '### Tide Call\n_1st level Chronomancy_\n### Sea Legs\n*3rd-level Ferryman feature*\n> #### **Moth Dust**\n\n*Cantrip*',
  ],
  ['a list of strings', '["Tide Call", "Moth Dust",]'],
  ['spells by name', '{"Tide Call":{"level":1},"Moth Dust":{"school":"illusion"}}'],
  [
    'a pack with a deleted spell',
    '{"_id":"a","name":"Old","type":"spell"}\n{"_id":"b","name":"Tide Call","type":"spell"}\n{"_id":"a","$$deleted":true}\n{"_id":"c","name":"Moth Dust","type":"spell"}',
  ],
])('%s is read', async (_, content) => {
  expect(await imported({ brew: content })).toMatchObject({ names: ['Tide Call', 'Moth Dust'], problems: [] })
})

test.each([
  ['', 'is empty'],
  [Buffer.alloc(100), 'binary'],
  ['{"spell":[{"name":"Tide', 'cut off'],
  ['{"_meta":{},"monster":[{"name":"Ghoul"}]}', 'holds no spells'],
  ['{"name":"Rope","type":"loot","system":{}}', 'holds no spells'],
  ['{"results":[{"name":"Ghoul","hit_points":22}]}', 'holds no spells'],
  ['Marta: Hello.\nZoë: I cast it.\nYes\nMarta: Good.', 'most of its lines are not names'],
  ['a,b\nx,Tide Call\ny,Moth Dust', 'no column is headed "Name"'],
  ['x'.repeat(5 << 20), '4 MiB'],
])('a file with no spells says why, and spoils no other (%#)', async (content, cause) => {
  expect((await imported({ bad: content })).overlay).toBeNull()
  const { names, problems } = await imported({ bad: content, good: 'Tide Call' })
  expect(names).toEqual(['Tide Call'])
  expect(problems).toEqual([expect.stringContaining(cause)])
})

test('more spells than an overlay may hold are refused', async () => {
  const { overlay, problems } = await imported({
    many: Array.from({ length: 30_000 }, (_, i) => `Spell ${i}`).join('\n'),
  })
  expect(overlay).toBeNull()
  expect(problems).toEqual([expect.stringContaining('1 MiB')])
})

test('pasted text is a list of names', () => {
  expect(readPastedNames('• Tide Call (aka Wave; Surge)\r\n\r\nTithe of Moths, Greater \r\nA, B, C')).toEqual(
    {
      spells: [{ name: 'Tide Call', aliases: ['Wave', 'Surge'] }, { name: 'Tithe of Moths, Greater' }],
      problems: [expect.stringContaining('line 4: skipped, as it seems to hold several names')],
    },
  )
})

test('a damaged sample gives a valid overlay or a message', async () => {
  const damaged = fc.constantFrom(...samples).chain((name) => mutated(readFileSync(join(folder, name))))
  await fc.assert(
    fc.asyncProperty(damaged, async (bytes) => {
      const findings = await readHomebrew({ name: 'brew', bytes }).catch((error) => {
        expect(error).toBeInstanceOf(NotariusError)
      })
      const overlay = findings && toOverlay([findings])
      if (overlay) expect(checkOverlay(overlay).problems).toBeUndefined()
    }),
    { seed: 5, numRuns: 300 },
  )
})
