import { countTokens } from 'gpt-tokenizer/encoding/o200k_base'
import { expect, test } from 'vitest'
import { baseCatalog } from '../../../src/main/modules/dnd/catalog'
import instructions from '../../../src/main/modules/dnd/extract/model/instructions.txt?raw'
import { estimateTokens, fewestTokens } from '../../../src/main/encoding/tokens'

const lines = (...said: string[]) =>
  Array.from({ length: 200 }, (_, index) => `[${900 + index}] ${said[index % said.length]}`).join('\n')

test.each([
  ['instructions', instructions, 1.15],
  ['spell names', JSON.stringify(baseCatalog().names()), 1.15],
  [
    'table talk',
    lines(
      'MARTA: The ferryman squints at you through the drizzle. "Three coppers," he says, "and no singing."',
      "Zoë: Okay, um, I'd like to cast Cure Wounds at 2nd level -- that's 2d8+3, so... 14!",
      'SPEAKER_02: Yeah.',
    ),
    1.2,
  ],
  ['German', lines('Jürgen: Ich wirke Feuerball auf die Kobolde, die hinter der Brücke warten.'), 1.3],
  ['Russian', lines('Иван: Я накладываю огненный шар на гоблинов, которые ждут за мостом.'), 1.7],
  ['Japanese', lines('太郎: 橋の向こうで待っているゴブリンたちにファイアボールを唱えます。'), 1.4],
])('the estimate for %s is close to a real tokenizer, and the floor is below it', (_, text, most) => {
  const real = countTokens(text)
  expect(estimateTokens(text) / real).toBeGreaterThan(0.95)
  expect(estimateTokens(text) / real).toBeLessThan(most)
  expect(fewestTokens(text)).toBeLessThan(real * 0.8)
})

test.each(['a', ' ', '-', 'ha', '7'])(
  'a long run of "%s" does not raise the floor above the real count',
  (piece) => {
    const text = piece.repeat(2000)
    expect(fewestTokens(text)).toBeLessThan(countTokens(text))
  },
)
