import { describe, expect, test } from 'vitest'
import { spellMerger } from '../../../../../src/main/modules/dnd/merge'
import { spellNormalizer } from '../../../../../src/main/modules/dnd/normalize'
import { catalogValidator } from '../../../../../src/main/modules/dnd/validate/catalog'
import { shapeValidator, sourceRefsValidator } from '../../../../../src/main/modules/dnd/validate/spell-list'
import { homebrew } from '../../../engine/fixtures'

const range = (start: number, end = start) => ({ start_unit_id: start, end_unit_id: end })
const cast = (spell: string, start = 12, end = start, more = {}) => ({
  caster: 'Ilse',
  speaker: 'Zoë',
  caster_from: 'speaker',
  spell,
  level: null,
  effect: null,
  confidence: null,
  source_refs: [range(start, end)],
  ...more,
})
const list = (...spell_casts: object[]) => ({ schema_version: 'notarius.dnd.spell-list.v1', spell_casts })
const context = { source: { units: Array(40) }, chunk: range(11, 20) }
const references = {
  spell_catalog: [
    { name: 'a.json', mediaType: 'application/json', bytes: Buffer.from(JSON.stringify(homebrew)) },
  ],
}
const [shape, catalog, sourceRefs, merge, normalize] = [
  shapeValidator,
  catalogValidator,
  sourceRefsValidator,
  spellMerger,
  spellNormalizer,
].map((module) => module.build({ options: {}, references }))
const approved = { kind: 'approved' }

describe('validators', () => {
  test.each([
    null,
    [],
    { spell_casts: [] },
    list(cast(' ')),
    list(cast('Nonsense', 99, 99, { level: 10 })),
    list(cast('Nonsense', 1, 1, { source_refs: [] })),
  ])("a bad shape is the shape validator's alone to reject: %j", (subject) => {
    expect(shape(subject, context)).toMatchObject({ kind: 'rejected', reasonCode: 'invalid_shape' })
    expect(catalog(subject, context)).toEqual(approved)
    expect(sourceRefs(subject, context)).toEqual(approved)
  })

  test('names, aliases and overlay spells are approved in any case, and stay as written', () => {
    const subject = list(
      ...['Fireball', 'hunter’s  mark', "Melf's Acid Arrow", 'Brine Whistle', 'SALT SONG'].map((name) =>
        cast(name),
      ),
    )
    const before = structuredClone(subject)
    for (const validate of [shape, catalog, sourceRefs]) expect(validate(subject, context)).toEqual(approved)
    expect(subject).toEqual(before)
  })

  test('unknown names reject the whole list, and are given by index', () => {
    expect(catalog(list(cast('Zap'), cast('Bless'), cast('Boop')), context)).toEqual({
      kind: 'rejected',
      reasonCode: 'unknown_spell',
      message: 'Not in the spell catalog: spell_casts[0] "Zap"; spell_casts[2] "Boop".',
    })
  })

  test('a message shows twenty issues of bounded length, and counts the rest', () => {
    const { message } = catalog(list(...Array.from({ length: 23 }, () => cast('Z'.repeat(9000)))), context)
    expect(message.match(/spell_casts\[/g)).toHaveLength(20)
    expect(message).toContain('3 more omitted')
    expect(message.length).toBeLessThan(4000)
  })

  test.each([
    [10, 12],
    [20, 21],
    [15, 14],
    [0, 0],
  ])('a range from %i to %i is not within the chunk', (start, end) => {
    expect(sourceRefs(list(cast('Bless', start, end)), context).reasonCode).toBe('invalid_source_refs')
  })

  test('a range may fill its chunk, and a merged list may cite the whole source', () => {
    expect(sourceRefs(list(cast('Bless', 11, 20)), context)).toEqual(approved)
    expect(sourceRefs(list(cast('Bless', 1, 40)), { ...context, chunk: null })).toEqual(approved)
  })
})

describe('merge and normalize', () => {
  const join = (first: object[], second: object[]) =>
    normalize(
      merge([
        { chunk: { index: 1, ...range(1, 12) }, artifact: list(...first) },
        { chunk: { index: 2, ...range(9, 20) }, artifact: list(...second) },
      ]),
    ).spell_casts

  test('a cast that two chunks saw is one, with what each knew', () => {
    expect(join([cast('bless', 10, 12, { caster: null })], [cast('Bless', 12, 14, { level: 2 })])).toEqual([
      cast('bless', 10, 14, { level: 2 }),
    ])
  })

  test.each([
    ['one chunk', [cast('Bless', 10), cast('Bless', 10)], []],
    ['ranges that do not meet', [cast('Bless', 10)], [cast('Bless', 11)]],
    ['other names', [cast('Bless', 10)], [cast('Bane', 10)]],
    ['other casters', [cast('Bless', 10)], [cast('Bless', 10, 10, { caster: 'the priest' })]],
    [
      'a pair that both chunks saw',
      [cast('Bless', 10), cast('Bless', 10)],
      [cast('Bless', 10), cast('Bless', 10)],
    ],
    ['a pair that only the second chunk saw', [cast('Bless', 10)], [cast('Bless', 10), cast('Bless', 10)]],
  ])('two casts stay two with %s', (_, first, second) => {
    expect(join(first, second)).toHaveLength(2)
  })

  test('casts are ordered by position, and aliases stay as written', () => {
    expect(
      join([cast('Salt Song', 11), cast('Bane', 2)], [cast('Bless', 9)]).map(({ spell }) => spell),
    ).toEqual(['Bane', 'Bless', 'Salt Song'])
  })

  test('merging what is no spell list names the validator that was left out', () => {
    expect(() => merge([{ chunk: { index: 1, ...range(1) }, artifact: {} }])).toThrow(
      'extract/dnd/spells/shape',
    )
  })
})
