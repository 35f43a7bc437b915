import { readdirSync, readFileSync, statSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { LABELS, labelsFileSchema } from '../../../../../../scripts/train/corpus'
import { digestOf } from '../../../../../../src/main/encoding/digest'
import { chanceBy } from '../../../../../../src/main/modules/dnd/extract/rules/score/trees'
import weights from '../../../../../../src/main/modules/dnd/extract/rules/score/weights.data.json'
import { RULES_VERSION } from '../../../../../../src/main/modules/dnd/extract/rules/version'

/** The digest of each set of weights, by the first version that had it. Add a line, and change none. */
const WEIGHTS_SINCE = new Map([
  [3, 'sha256:2ea951ddcb634318e493f08072ac44e60cfcb5720144566223bce8941d1f20d4'],
  [5, 'sha256:a0f8f6e135b1745c3ce7eb57329150c4ffeda62120aa970abbdd9ef903052766'],
])

test('new weights come with a new RULES_VERSION, so that old runs go stale', () => {
  const [, digest] = [...WEIGHTS_SINCE].findLast(([version]) => version <= RULES_VERSION)!
  expect(
    digestOf(JSON.stringify(weights)),
    'The weights have changed. Raise RULES_VERSION, and add it to WEIGHTS_SINCE with their digest.',
  ).toBe(digest)
})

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
