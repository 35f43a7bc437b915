import { expect, test } from 'vitest'
import { inWholeSentences, readableLines } from '../../src/shared/text/sentences'

const unitsOf = (lines: string[]) =>
  lines.map((line, i) => ({
    id: i + 1,
    speaker: line.split(': ')[0],
    start: null,
    text: line.split(': ')[1],
  }))

const CROSSTALK = unitsOf([
  'Tom: Right. I will cast',
  'Marta: Go on.',
  'Tom: Fog',
  'Zoë: Oh no.',
  'Tom: Cloud by the gate. Then I run.',
  'Marta: The gate vanishes.',
])
const read = (units: typeof CROSSTALK) =>
  readableLines(units).map(
    ({ fragments, isAside }) =>
      (isAside ? '~' : '') +
      fragments.map(({ id, from, to }) => units[id - 1].text.slice(from, to).trim()).join(' '),
  )

test('a sentence that crosstalk cut up stands whole where it begins, and interjections are set aside', () => {
  const units = CROSSTALK.with(4, { ...CROSSTALK[4], text: 'cloud by the gate. Then I run.' })
  expect(read(units)).toEqual([
    'Right. I will cast Fog cloud by the gate.',
    '~Go on.',
    '',
    '~Oh no.',
    'Then I run.',
    'The gate vanishes.',
  ])
  const quote = (ids: number[], withheld = 0) =>
    inWholeSentences(
      ids.map((id) => units[id - 1]),
      units,
      (id) => id === withheld,
    ).map(({ text }) => text)
  expect(quote([3])).toEqual(['I will cast Fog cloud by the gate.'])
  expect(quote([3, 4, 5])).toEqual(['I will cast Fog cloud by the gate. Then I run.', 'Oh no.'])
  expect(quote([3], 5)).toEqual(['I will cast Fog'])
})

test('typed chat with no full stops is left as it is', () => {
  const chat = ['Tom: ok', 'Marta: roll it', 'Tom: i cast fog cloud']
  expect(read(unitsOf(chat))).toEqual(['ok', 'roll it', 'i cast fog cloud'])
})
