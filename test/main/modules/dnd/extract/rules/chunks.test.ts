import fc from 'fast-check'
import { expect, test } from 'vitest'
import { effectiveCatalog } from '../../../../../../src/main/modules/dnd/catalog'
import { buildExtractor, extractRange, referencesFor, sourceOf } from './extract'

const SESSION = [
  "Ana: Okay, I'll cast",
  'Ana: Magic',
  'Ana: Missile at the wight.',
  'GM: Roll damage.',
  'Ben: I cast Tide Lash.',
  'GM: The wight snarls and casts Darkness.',
  'Ben: I could cast Spike Growth there.',
  'GM: Okay. Your turn.',
  'Ana: I cast Cure Wounds.',
  'Ben: I cast Cure Wounds at second level.',
  'Ana: Remember I cast Magic Missile earlier.',
]

test('under any plan, each cast and suggestion is reported once, within its chunk', async () => {
  const extractor = await buildExtractor()
  const whole = await extractRange(extractor, sourceOf(SESSION), 1, 1, SESSION.length)
  expect(whole.casts.map(({ spell }) => spell)).toEqual([
    'Magic Missile',
    'Darkness',
    'Cure Wounds',
    'Cure Wounds',
  ])
  expect(whole.suggestions.length).toBeGreaterThan(1)
  const uncited = (items: object[]) => items.map((item) => ({ ...item, source_refs: null }))

  const plans = fc.asyncProperty(fc.integer({ min: 1, max: 5 }), fc.nat(4), async (step, overlap) => {
    const source = sourceOf(SESSION)
    const parts = []
    for (let start = 1; start <= SESSION.length; start += step) {
      const end = Math.min(SESSION.length, start + step + overlap - 1)
      const part = await extractRange(extractor, source, parts.length + 1, start, end)
      for (const { source_refs } of [...part.casts, ...part.suggestions]) {
        expect(source_refs.every((range) => range.start_unit_id >= start && range.end_unit_id <= end)).toBe(
          true,
        )
      }
      parts.push(part)
    }
    expect(uncited(parts.flatMap(({ casts }) => casts))).toEqual(uncited(whole.casts))
    expect(uncited(parts.flatMap(({ suggestions }) => suggestions))).toEqual(uncited(whole.suggestions))
  })
  await fc.assert(plans, { seed: 1, numRuns: 40 })
})

test('a chunk that is asked again gives the same answer', async () => {
  const [extractor, source] = [await buildExtractor(), sourceOf(SESSION)]
  await extractRange(extractor, source, 1, 1, 6)
  expect(await extractRange(extractor, source, 2, 5, 11)).toEqual(
    await extractRange(extractor, source, 2, 5, 11),
  )
})

test('a cast cites its verb, its name and the answer', async () => {
  const { casts } = await extractRange(await buildExtractor(), sourceOf(SESSION), 1, 1, SESSION.length)
  expect(casts[0].source_refs).toEqual([{ start_unit_id: 1, end_unit_id: 4 }])
})

test('a spell that is cast hundreds of times is found each time', async () => {
  const rounds = Array.from({ length: 300 }, (_, n) => [
    'Ana: I cast Fire Bolt.',
    `GM: It hits goblin ${n}. Next round.`,
  ]).flat()
  const { casts } = await extractRange(await buildExtractor(), sourceOf(rounds), 1, 1, rounds.length)
  expect(casts).toHaveLength(300)
})

test('any jumble of table talk gives a valid artifact', async () => {
  const extractor = await buildExtractor()
  const catalog = effectiveCatalog(referencesFor())
  const words = fc.constantFrom(
    ...`I cast casts the it again Fire Bolt light of 's ( ) " . ? , !cast -l 3 level é ${'\u0301'} constructor`.split(
      ' ',
    ),
  )
  const line = fc.tuple(fc.constantFrom('', 'Ana: ', 'GM: '), fc.array(words, { maxLength: 12 }))
  const jumbles = fc.asyncProperty(fc.array(line, { minLength: 1, maxLength: 8 }), async (lines) => {
    const source = sourceOf(lines.map(([speaker, text]) => speaker + text.join(' ')))
    const { casts } = await extractRange(extractor, source, 1, 1, lines.length)
    for (const { spell } of casts) expect(catalog.lookup(spell)).toBe(spell)
  })
  await fc.assert(jumbles, { seed: 2, numRuns: 500 })
})

test('the metadata names the catalog, the rules and the weights', async () => {
  const [plain, homebrew] = [await buildExtractor(), await buildExtractor({ homebrew: ['Tide Lash'] })]
  expect(plain.metadata).toMatchObject({
    rules_version: expect.any(Number),
    weights_digest: expect.stringMatching(/^sha256:/),
  })
  expect(homebrew.metadata.catalog_digest).not.toBe(plain.metadata.catalog_digest)
})
