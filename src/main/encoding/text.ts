import { isUtf8 } from 'node:buffer'
import { memoize } from 'es-toolkit'

// With more to choose from, a short text with one accent is taken for Vietnamese or Baltic.
const ENCODINGS = ['utf-8', 'utf-8-sig', 'utf-16', 'utf-16-le', 'utf-16-be', 'utf-32', 'windows-1252']

async function encodingOf(bytes: Uint8Array): Promise<string> {
  const { chardet } = await import('jschardet')
  // All of the file is looked at, because its first accent may come late.
  const { encoding } = chardet.detect(bytes, {
    includeEncodings: ENCODINGS,
    maxBytes: bytes.length + 1,
    noMatchEncoding: 'utf-8',
  })
  // iconv-lite sees to the BOM and the byte order, which jschardet gets wrong in a text of many digits.
  return encoding?.replace(/-(?:sig|le|be)$/i, '').toLowerCase() ?? 'utf-8'
}

/** A file's text with its BOM and line endings, and the way back to the same bytes. Null if there is none. */
export async function editableText(
  bytes: Buffer,
): Promise<{ text: string; asSaved: (text: string) => string; encode: (text: string) => Buffer } | null> {
  const { default: iconv } = await import('iconv-lite')
  // Plain ASCII fits every encoding, and what is added to it has to be UTF-8.
  const family = isUtf8(bytes) && !bytes.includes(0) ? 'utf-8' : await encodingOf(bytes)
  const plain = iconv.decode(bytes, family)
  for (const encoding of /^utf-(?:16|32)$/.test(family) ? [`${family}le`, `${family}be`] : [family]) {
    const text = iconv.decode(bytes, encoding, { stripBOM: false })
    if (!text.endsWith(plain) || text.includes('\0') || !iconv.encode(text, encoding).equals(bytes)) continue
    // Markdown and HTML have a way to write a letter that the encoding lacks.
    const writable = (letter: string): string =>
      iconv.decode(iconv.encode(letter, encoding), encoding, { stripBOM: false }) === letter
        ? letter
        : `&#${letter.codePointAt(0)};`
    const asSaved = (edited: string): string => edited.replace(/\P{ASCII}/gu, memoize(writable))
    return { text, asSaved, encode: (edited) => iconv.encode(asSaved(edited), encoding) }
  }
  return null
}

/** Text as people save it, with no BOM and with LF line endings. */
export async function decodeText(bytes: Uint8Array): Promise<string> {
  const [family, { default: iconv }] = await Promise.all([encodingOf(bytes), import('iconv-lite')])
  const text = iconv.decode(bytes, family).replace(/^\uFEFF+/, '')
  return text.includes('\r') ? withLineFeeds(text) : text
}

const PIECE_CHARACTERS = 1 << 16

/** In pieces, because one replacement of millions of line endings outgrows the memory. */
function withLineFeeds(text: string): string {
  const pieces: string[] = []
  for (let from = 0; from < text.length;) {
    let to = from + PIECE_CHARACTERS
    for (let more = 0; more < 2 && text[to - 1] === '\r'; more++) to++
    // CR CR LF is what Windows makes of a CRLF that a script wrote in text mode.
    pieces.push(
      text
        .slice(from, to)
        .split(/\r\r\n|\r\n?/)
        .join('\n'),
    )
    from = to
  }
  return pieces.join('')
}

export function withoutColours(text: string): string {
  // eslint-disable-next-line no-control-regex
  return text.includes('\x1b') ? text.replace(/\x1b\[[\d;]{0,20}m/g, '') : text
}

/** Without what copying leaves behind: a code fence, a terminal's colours, no-break spaces. Lines keep their numbers. */
export function withoutCopyMarks(text: string): string {
  return withoutFence(
    withoutColours(text)
      .replace(/\xa0/g, ' ')
      .replace(/\u202f/g, ' '),
  )
}

function withoutFence(text: string): string {
  const opening = /^\s*```\w{0,20}[ \t]*(?=\n)/.exec(text)
  const closing = opening ? text.indexOf('\n```', opening[0].length) : -1
  return opening && closing === text.trimEnd().length - 4 ? text.slice(opening[0].length, closing + 1) : text
}

const SAMPLE_BYTES = 4096

/** Judged by its start, so that a large file is refused before it is decoded. A stray byte is not enough. */
export async function isBinary(bytes: Uint8Array): Promise<boolean> {
  const sample = await decodeText(bytes.subarray(0, SAMPLE_BYTES))
  // eslint-disable-next-line no-control-regex
  const controls = sample.match(/[\0-\x08\x0e-\x19\x1c-\x1f]/g)?.length ?? 0
  return controls > 2 && controls > sample.length / 50
}

/**
 * The line of the first broken character, in a file that is otherwise UTF-8. One is enough for the whole file to
 * be taken for windows-1252. This only names the cause, and has no part in decoding.
 */
export function brokenUtf8Line(bytes: Uint8Array): number | null {
  if (isUtf8(bytes)) return null
  const text = new TextDecoder().decode(bytes)
  let [broken, sound, line] = [0, 0, 1]
  for (let at = 0; at < text.length; at++) {
    const code = text.charCodeAt(at)
    if (code === 0xfffd) broken++
    else if (code > 0x7f) sound++
    else if (code === 10 && broken === 0) line++
  }
  return broken <= sound ? line : null
}
