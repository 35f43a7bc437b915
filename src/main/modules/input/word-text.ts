import { NotariusError } from '../../../shared/contracts/errors'
import { inMebibytes, limits } from '../../../shared/contracts/limits'
import { decodeText } from '../../encoding/text'
import type { InputFile } from '../../engine/contracts/modules'
import { walkMarkup } from './parts/markup'

const BODY = /^word\/document\d?\.xml$/
const PIECE_BYTES = 4096
// Deleted text, a field's code, tab stops, and the second copy of a drawing.
const UNSEEN = new Set(['w:del', 'w:moveFrom', 'w:instrText', 'w:pPr', 'mc:Fallback'])

/**
 * A Word file's text: a line for each paragraph or break, and a tab between a row's cells.
 * It is read in one pass, because a tree of a long session's XML outgrows the memory.
 */
export async function wordText(file: InputFile): Promise<string> {
  const pieces: string[] = []
  let inText = false
  let inCell = 0
  const breakLine = (): void => void pieces.push(inCell > 0 ? ' ' : '\n')
  await walkMarkup(
    await decodeText(await unpackBody(file)),
    { name: file.name, isXml: true },
    {
      element(tag) {
        if (UNSEEN.has(tag)) return false
        if (tag === 'w:p' || tag === 'w:tr') return breakLine
        if (tag === 'w:t') {
          inText = true
          return () => (inText = false)
        }
        if (tag === 'w:tc') {
          inCell++
          return () => void pieces.push(--inCell > 0 ? ' ' : '\t')
        }
        if (tag === 'w:br' || tag === 'w:cr') breakLine()
        if (tag === 'w:tab') pieces.push(inCell > 0 ? ' ' : '\t')
        if (tag === 'w:noBreakHyphen') pieces.push('-')
        return undefined
      },
      text(text) {
        if (inText) pieces.push(text)
      },
    },
  )
  return pieces.join('').replaceAll(' \t', '\t').replaceAll('\t\n', '\n')
}

async function unpackBody({ name, bytes }: InputFile): Promise<Uint8Array> {
  const { Unzip, UnzipInflate, unzipSync } = await import('fflate')
  const refuseAbove = (size: number): void => {
    if (size <= limits.transcriptBytes) return
    throw new NotariusError(
      'too_large',
      `${name} is too large when unpacked: the limit for a transcript is ${inMebibytes(limits.transcriptBytes)}.`,
    )
  }
  const pieces: Uint8Array[] = []
  try {
    const names: string[] = []
    let declared = 0
    unzipSync(bytes, {
      filter(entry) {
        names.push(entry.name)
        refuseAbove((declared += entry.originalSize))
        return false
      },
    })
    if (!names.some((entry) => BODY.test(entry))) throw notWord(name, names)

    // The sizes that an archive declares may be false, so what comes out is counted too.
    let unpacked = 0
    const archive = new Unzip((entry) => {
      if (!BODY.test(entry.name)) return
      entry.ondata = (error, piece) => {
        if (error) throw error
        refuseAbove((unpacked += piece.length))
        pieces.push(piece)
      }
      entry.start()
    })
    archive.register(UnzipInflate)
    for (let at = 0; at < bytes.length; at += PIECE_BYTES) {
      archive.push(bytes.subarray(at, at + PIECE_BYTES), at + PIECE_BYTES >= bytes.length)
    }
  } catch (error) {
    if (error instanceof NotariusError) throw error
    throw new NotariusError(
      'bad_archive',
      `${name} is a damaged or cut-off Word file or archive. Download or save it again.`,
    )
  }
  return Buffer.concat(pieces)
}

function notWord(name: string, entries: string[]): NotariusError {
  const advice = entries.includes('xl/workbook.xml')
    ? 'an Excel workbook. Save the sheet as CSV'
    : entries.includes('content.xml')
      ? 'an OpenDocument file. Save it as .docx, CSV or plain text'
      : 'an archive, not a Word file. Unpack it, and open the transcript or the folder of tracks in it'
  return new NotariusError('binary_file', `${name} is ${advice}.`)
}
