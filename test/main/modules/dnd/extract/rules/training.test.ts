import { readdirSync, readFileSync, statSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { LABELS, labelsFileSchema } from '../../../../../../scripts/train/corpus'
import { chanceBy } from '../../../../../../src/main/modules/dnd/extract/rules/score/trees'
import weights from '../../../../../../src/main/modules/dnd/extract/rules/score/weights.data.json'

test("the trees' leaves add up to log odds, and a measure that isn't given is 0", () => {
  const forest = { measures: ['declared'], trees: [[0, 0.5, -1, 1], 1] } as Parameters<typeof chanceBy>[0]
  expect(chanceBy(forest, new Map())).toBe(0.5)
  expect(chanceBy(forest, new Map([['declared', 1]]))).toBeCloseTo(0.881, 3)
})

test('the weights are small, and hold at most three common words in a row', () => {
  const file = new URL(
    '../../../../../../src/main/modules/dnd/extract/rules/score/weights.data.json',
    import.meta.url,
  )
  expect(statSync(file).size).toBeLessThan(600_000)
  const allowed = new Set([...weights.common_words.split(' '), '^', '$', '#', '@', '_', '?'])
  const phrases = Object.keys(weights.wording)
    .flatMap((name) => name.split('=').slice(1))
    .map((text) => text.split(' '))
  expect(phrases.length).toBeGreaterThan(0)
  expect(phrases.filter((words) => words.length > 3 || words.some((word) => !allowed.has(word)))).toEqual([])
})

test('the labels are pointers, with no field for speech or a name', () => {
  const names = readdirSync(LABELS)
  expect(names.length).toBeGreaterThan(100)
  for (const name of names)
    expect(
      labelsFileSchema.safeParse(JSON.parse(readFileSync(join(LABELS, name), 'utf8'))).error,
      name,
    ).toBeUndefined()
})
