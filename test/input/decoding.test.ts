import { expect, test } from 'vitest'
import { decodeText } from '../../src/main/encoding/text'

test.each(['\r\n', '\r\r\n', '\r'])(
  '%j is one line ending wherever it falls in a long file',
  async (ending) => {
    for (const start of ['', 'a', 'ab', 'abc']) {
      const text = await decodeText(Buffer.from(start + `x${ending}`.repeat(50_000)))
      expect(text === start + 'x\n'.repeat(50_000)).toBe(true)
    }
  },
)

test('one stray byte leaves the UTF-8 around it as it is', async () => {
  const bytes = Buffer.concat([Buffer.from('李雷 '), Buffer.of(0xe9), Buffer.from(' Зоя')])
  expect(await decodeText(bytes)).toBe('李雷 é Зоя')
})
