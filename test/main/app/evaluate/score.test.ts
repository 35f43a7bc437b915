import { describe, expect, test } from 'vitest'
import { calibrationOf, figuresOf, score } from '../../../../src/main/app/evaluate/score'
import { baseCatalog } from '../../../../src/main/modules/dnd/catalog'
import { partySchema } from '../../../../src/shared/contracts/party'

const party = partySchema.parse({
  characters: [{ name: 'Ilse Varrow', aliases: ['Ilse'] }, { name: 'Tuck' }],
})
const resolve = baseCatalog().lookup
const cast = (spell: string, caster: string | null, start = 1, end = start, confidence = 0.9) => ({
  spell,
  caster,
  confidence,
  source_refs: [{ start_unit_id: start, end_unit_id: end }],
})
const kinds = (outcomes: { kind: string }[]) => outcomes.map(({ kind }) => kind)

describe('labels by character', () => {
  const scoring = (...casts: [string, string][]) => ({
    labels: { scope: 'characters' as const, casts: casts.map(([spell, caster]) => ({ spell, caster })) },
    party,
    resolve,
  })

  test('aliases of spells and of casters are resolved', () => {
    expect(kinds(score([cast("bigby's hand", 'Ilse')], [], scoring(['Arcane Hand', 'Ilse Varrow'])))).toEqual(
      ['right'],
    )
  })

  test('casts match as multisets, the surest first', () => {
    const casts = [cast('Bless', 'Tuck', 1, 1, 0.5), cast('Bless', 'Tuck'), cast('Light', 'Tuck')]
    const outcomes = score(casts, [], scoring(['Bless', 'Tuck'], ['Light', 'Ilse'], ['Light', 'Ilse']))
    expect(outcomes[0]).toMatchObject({ kind: 'right', confidence: 0.9 })
    expect(figuresOf(outcomes)).toMatchObject({
      precision: 0.3333,
      recall: 0.3333,
      f1: 0.3333,
      false_negatives: 2,
    })
  })

  test('a cast by someone outside the party is dropped, but a label of one is missed', () => {
    expect(
      kinds(score([cast('Bane', 'priest'), cast('Bane', null)], [], scoring(['Bane', 'priest']))),
    ).toEqual(['missed'])
  })

  test('a suggestion adds to recall with suggestions, and to nothing else', () => {
    const outcomes = score(
      [],
      [cast('Bless', 'Tuck'), cast('Fly', 'Tuck')],
      scoring(['Bless', 'Tuck'], ['Bless', 'Tuck']),
    )
    expect(figuresOf(outcomes)).toMatchObject({ recall: 0, recall_with_suggestions: 0.5, false_positives: 0 })
  })
})

describe('labels with lines', () => {
  const scoring = (doubtful = false) => ({
    labels: { casts: [{ spell: 'Bless', lines: [100, 102] as [number, number], doubtful }] },
    party,
    resolve,
  })

  test.each([
    [98, 98, ['right']],
    [104, 110, ['right']],
    [97, 97, ['false', 'missed']],
    [105, 105, ['false', 'missed']],
    [21, 100, ['right']],
    [20, 100, ['false', 'missed']],
  ])('a range from %i to %i is %j', (start, end, expected) => {
    expect(kinds(score([cast('Bless', null, start, end)], [], scoring()))).toEqual(expected)
  })

  test('a label matches once', () => {
    expect(kinds(score([cast('Bless', null, 100), cast('Bless', null, 101)], [], scoring()))).toEqual([
      'right',
      'false',
    ])
  })

  test('a doubtful label, and a cast on it, count for nothing', () => {
    expect(score([cast('Bless', null, 100)], [], scoring(true))).toEqual([])
    expect(score([], [], scoring(true))).toEqual([])
  })
})

test('calibration gives the share of right casts in each band of confidence', () => {
  const outcome = (kind: 'right' | 'false', confidence: number) => ({
    kind,
    confidence,
    spell: 'Fly',
    caster: null,
    lines: null,
  })
  expect(calibrationOf([outcome('right', 0.9), outcome('false', 0.88), outcome('right', 1)])).toEqual([
    { from: 0.85, to: 0.95, casts: 2, mean_confidence: 0.89, share_right: 0.5 },
    { from: 0.95, to: 1, casts: 1, mean_confidence: 1, share_right: 1 },
  ])
})
