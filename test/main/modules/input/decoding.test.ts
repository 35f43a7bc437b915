import iconv from 'iconv-lite'
import { expect, test } from 'vitest'
import { decodeText } from '../../../../src/main/encoding/text'

test.each(['\r\n', '\r\r\n', '\r'])(
  '%j is one line ending wherever it falls in a long file',
  async (ending) => {
    for (const start of ['', 'a', 'ab', 'abc']) {
      const text = await decodeText(Buffer.from(start + `x${ending}`.repeat(50_000)))
      expect(text === start + 'x\n'.repeat(50_000)).toBe(true)
    }
  },
)

test.each(['utf-8', 'windows-1252'])(
  'a long file in %s keeps an accent that comes late',
  async (encoding) => {
    const text = `${'Marta: The ferry grinds to a halt.\n'.repeat(20_000)}Zoë: Hello.`
    expect((await decodeText(iconv.encode(text, encoding))).slice(-11)).toBe('Zoë: Hello.')
  },
)
