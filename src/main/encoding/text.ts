import { isUtf8 } from 'node:buffer'

/** Text as people save it, with no BOM and with LF line endings. */
export async function decodeText(bytes: Uint8Array): Promise<string> {
  const decoded = await decode(Buffer.from(bytes.buffer, bytes.byteOffset, bytes.byteLength))
  const text = decoded.replace(/^\uFEFF+/, '')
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

async function decode(bytes: Buffer): Promise<string> {
  const wide = wideEncoding(bytes)
  if (!wide && isUtf8(bytes)) return bytes.toString('utf8')
  const { default: iconv } = await import('iconv-lite')
  if (wide) return iconv.decode(bytes, wide)
  if (!holdsUtf8(bytes)) return iconv.decode(bytes, 'windows-1252')
  const strays = Array.from({ length: 256 }, (_, byte) =>
    Buffer.from(iconv.decode(Buffer.of(byte), 'windows-1252')),
  )
  return mendUtf8(bytes, strays).toString('utf8')
}

/** Without a BOM, UTF-16 shows in its zero bytes, which all fall on even or on odd places. */
function wideEncoding(bytes: Buffer): 'utf-16le' | 'utf-16be' | 'utf-32' | null {
  const mark = bytes.toString('hex', 0, 4)
  if (mark === 'fffe0000' || mark === '0000feff') return 'utf-32'
  if (mark.startsWith('fffe')) return 'utf-16le'
  if (mark.startsWith('feff')) return 'utf-16be'
  const length = Math.min(bytes.length, SAMPLE_BYTES)
  let even = 0
  let odd = 0
  for (let i = bytes.indexOf(0); i >= 0 && i < length; i = bytes.indexOf(0, i + 1)) {
    if (i % 2 === 0) even++
    else odd++
  }
  if (Math.max(even, odd) < Math.max(2, length / 16)) return null
  return odd > even * 8 ? 'utf-16le' : even > odd * 8 ? 'utf-16be' : null
}

/** The length of the well-formed UTF-8 character at `at`, or 0. */
function characterLength(bytes: Buffer, at: number): number {
  const lead = bytes[at] ?? 0
  if (lead < 0x80) return 1
  const length = lead < 0xc2 || lead > 0xf4 ? 0 : lead < 0xe0 ? 2 : lead < 0xf0 ? 3 : 4
  for (let i = 1; i < length; i++) if (((bytes[at + i] ?? 0) & 0xc0) !== 0x80) return 0
  return length
}

// Accented letters, curly quotes, a BOM and emoji. In windows-1252 these pairs would be gibberish,
// whereas one such as ë…” is well-formed UTF-8 by chance.
const TELLING_LEADS = new Set([0xc2, 0xc3, 0xc4, 0xc5, 0xe2, 0xef, 0xf0])

function holdsUtf8(bytes: Buffer): boolean {
  let balance = 0
  for (let i = 0; i < bytes.length;) {
    const length = characterLength(bytes, i)
    if (length > 1 && TELLING_LEADS.has(bytes[i] ?? 0)) return true
    if (length !== 1) balance += length === 0 ? -1 : 1
    i += length || 1
  }
  return balance > 0
}

/** A stray byte in UTF-8 was most likely pasted from windows-1252, so it is read as that. */
function mendUtf8(bytes: Buffer, strays: Buffer[]): Buffer {
  const mended = Buffer.allocUnsafe(bytes.length * 3)
  let size = 0
  for (let i = 0; i < bytes.length;) {
    const length = characterLength(bytes, i)
    if (length === 0) for (const byte of strays[bytes[i++] ?? 0] ?? []) mended[size++] = byte
    else for (const end = i + length; i < end; i++) mended[size++] = bytes[i] ?? 0
  }
  return mended.subarray(0, size)
}
