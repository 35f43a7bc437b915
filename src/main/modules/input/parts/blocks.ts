import { type Skipped, type OpenedFile, type Turn, untimed } from '../format'

export type Header = Pick<Turn, 'speaker' | 'start'> & { end?: number | null }

export const TITLE_LINES: Skipped = ['title or footer line', 'title or footer lines']

export function isSentence(line: string): boolean {
  return /\s.*[.!?]["”]?$/.test(line.slice(-200))
}

/** Turns that are a header line and the lines below it. The text keeps its line breaks. */
export function readBlocks(
  transcript: OpenedFile,
  lines: readonly string[],
  headerOf: (line: string, at: number) => Header | null,
): Turn[] {
  const turns: Turn[] = []
  let open: Turn | null = null
  lines.forEach((raw, at) => {
    const line = raw.trim()
    const header = line === '' || line.length > 200 ? null : headerOf(line, at)
    if (header) turns.push((open = { end: null, ...header, text: '' }))
    else if (open) open.text += `${line}\n`
    // Above the first header, a sentence is speech whose header is lost. The rest is a title.
    else if (isSentence(line)) turns.push(untimed(null, line))
    else if (line !== '') transcript.skip(TITLE_LINES)
  })
  return open ? turns : []
}

const SERVICE_LINE =
  /^(?:Transcribed by (?:https?:\/\/)?otter\.ai|\(?Transcribed by TurboScribe.{0,80}|[^:]{0,80}(?:started|stopped) transcription|This editable transcript was computer generated.{0,120})$/i

/** The lines of a transcript, less those that its service adds. */
export function linesWithoutFooters(transcript: OpenedFile): string[] {
  const lines = transcript.text.split('\n')
  if (!/ranscri/.test(transcript.text)) return lines
  const kept = lines.filter((line) => !line.includes('ranscri') || !SERVICE_LINE.test(line.trim()))
  transcript.skip(TITLE_LINES, lines.length - kept.length)
  return kept
}
