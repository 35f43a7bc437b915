import { statSync } from 'node:fs'
import { expect, test } from 'vitest'
import { FeatureTable } from '../../scripts/train/examples'
import { fit } from '../../scripts/train/fit'
import { chancesOf } from '../../src/main/modules/dnd/extract/rules/chances'
import weights from '../../src/main/modules/dnd/extract/rules/weights.data.json'

test("a mention's chance is its share of all choices of casts", () => {
  // None weighs 1, the first alone 2, the second alone 3, and both 2 × 0.5.
  expect(chancesOf([[2], [3, 0.5]])).toEqual([3 / 7, 4 / 7])
})

test('counts alone teach which mentions are the casts, the same way each time', () => {
  const table = new FeatureTable(new Set())
  const mention = (feature: string, index: number) => ({
    own: table.numbersOf([feature]),
    steps: Array.from({ length: index + 1 }, () => table.numbersOf([])),
  })
  const threads = [
    ['sure', 'idle'],
    ['idle', 'idle'],
    ['idle', 'sure', 'sure'],
  ].map((features) => ({
    mentions: features.map(mention),
    casts: features.filter((feature) => feature === 'sure').length,
    exact: false,
  }))
  const examples = Array(500).fill(threads).flat()
  const learnt = fit(examples, table.names)
  expect(learnt.sure).toBeGreaterThan(1)
  expect(learnt.idle).toBeLessThan(-1)
  expect(fit(examples, table.names)).toEqual(learnt)
})

test('a feature with an uncommon word is never learnt', () => {
  const table = new FeatureTable(new Set(['on']))
  table.numbersOf(['after=on @', 'after=on morvane'])
  expect(table.names).toEqual(['after=on @'])
})

test('the weights are small, and hold at most three common words in a row', () => {
  const file = new URL('../../src/main/modules/dnd/extract/rules/weights.data.json', import.meta.url)
  expect(statSync(file).size).toBeLessThan(300_000)
  const allowed = new Set([...weights.common_words.split(' '), '^', '$', '#', '@'])
  const phrases = Object.keys(weights.features)
    .flatMap((name) => name.split('=').slice(1))
    .map((text) => text.split(' '))
  expect(phrases.length).toBeGreaterThan(0)
  expect(phrases.filter((words) => words.length > 3 || words.some((word) => !allowed.has(word)))).toEqual([])
})
