import { NotariusError } from '../../../shared/contracts/errors'
import { inMebibytes, limits } from '../../../shared/contracts/limits'
import { looksLikeJson, parseLooseJson } from '../../encoding/loose-json'
import { decodeText, isBinary, withoutCopyMarks } from '../../encoding/text'
import type { InputFile } from '../../engine/contracts/modules'
import { isMediaFile } from './file-names'
import type { OpenedFile } from './format'
import { headOf } from './parts/document'
import { MOST_UNITS, tooManyLines } from './units'
import { wordText } from './word-text'

type Content = Pick<OpenedFile, 'text' | 'head' | 'json' | 'isWord'>

const MEDIA_SIGNATURE =
  /^(?:ID3|fLaC|OggS|RIFF[^]{4}(?:WAVE|AVI )|FORM[^]{4}AIF|[^]{4}ftyp|\x1aE\xdf\xa3|\xff[\xfb\xf3\xf2\xf1\xf9])/ // eslint-disable-line no-control-regex
const OTHER_DOCUMENTS: [string, string][] = [
  ['%PDF-', 'a PDF. Export the transcript again as text or Word, or copy its text into a .txt file'],
  ['\xd0\xcf\x11\xe0', 'an old or password-protected Office file. Save it as .docx, .csv or plain text'],
  ['{\\rtf', 'rich text (RTF). Save it as .docx or plain text'],
  ['\x1f\x8b', 'compressed. Unpack it first'],
]

/** From bytes to what formats are recognised by, or a refusal that says what the file is instead. */
export async function openFile(file: InputFile, mayBeJson: boolean): Promise<Content> {
  const { name, bytes } = file
  const signature = String.fromCharCode(...bytes.subarray(0, 12))
  const binary = await isBinary(bytes)
  if (
    (binary && MEDIA_SIGNATURE.test(signature)) ||
    (isMediaFile(name) && (binary || MEDIA_SIGNATURE.test(signature)))
  ) {
    throw new NotariusError(
      'media_file',
      `${name} is audio or video, and Notarius reads text. Transcribe it first, for example with Whisper (whisper FILE --output_format json), and open the result.`,
    )
  }
  if (bytes.length > limits.transcriptBytes) {
    throw new NotariusError(
      'too_large',
      `${name} is too large: the limit for a transcript is ${inMebibytes(limits.transcriptBytes)}.`,
    )
  }
  const other = OTHER_DOCUMENTS.find(([start]) => signature.startsWith(start))
  if (other) throw new NotariusError('binary_file', `${name} is ${other[1]}.`)
  const isWord = signature.startsWith('PK\x03\x04')
  if (binary && !isWord) {
    throw new NotariusError(
      'binary_file',
      `${name} is a binary file, not a transcript. Choose a text, subtitle, JSON or Word file.`,
    )
  }

  const text = withoutCopyMarks(isWord ? await wordText(file) : await decodeText(bytes))
  if (!/\S/.test(text)) throw new NotariusError('empty_transcript', `${name} is empty.`)
  const isJson = mayBeJson && !isWord && looksLikeJson(text)
  // JSON that starts too deep is left to the parser, which names that limit.
  const marks = !isJson ? '\n' : /^\s*(?:(?:\[|\{\s*"\w*":)\s*){65}/.test(text) ? '' : '{['
  for (const mark of marks) refuseTooMany(mark, text, name)
  const json = isJson ? parseLooseJson(text, name) : undefined
  return { text, head: headOf(text), json, isWord }
}

/** Counts lines or objects before any is made. */
function refuseTooMany(mark: string, text: string, name: string): void {
  if (text.length < MOST_UNITS) return
  let lines = 0
  for (let at = text.indexOf(mark); at >= 0; at = text.indexOf(mark, at + 1)) {
    // A blank line costs little, and subtitles have one for each cue.
    lines += text[at + 1] === '\n' ? 0.25 : 1
    if (lines > MOST_UNITS) throw tooManyLines(name)
  }
}
