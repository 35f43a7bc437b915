import type { Format } from '../format'
import { linesWithoutFooters, TITLE_LINES } from '../parts/blocks'
import { readUnwrapped } from '../parts/document'
import { lineFormats } from './lines'

const HEADING = /^(?:\S{1,2} )?Transcript$|\S - Transcript$/
const MARKER = /^\d\d:\d\d:\d\d$/
const FOOTER = /^(?:Transcription|Meeting) ended after \d/

export const meet: Format = {
  key: 'meet',
  label: 'Google Meet transcript',
  recognises: ({ head }) =>
    head.some((line) => HEADING.test(line)) && head.some((line) => line === 'Attendees' || MARKER.test(line)),
  read(transcript) {
    const lines = linesWithoutFooters(transcript).map((line) => line.trim())
    const firstMarker = lines.findIndex((line) => MARKER.test(line))
    // Above the heading are the attendees, and maybe a summary, which would tell each cast a second time.
    const from =
      lines.slice(0, firstMarker < 0 ? 40 : firstMarker).findLastIndex((line) => HEADING.test(line)) + 1
    const footer = lines.findLastIndex((line) => FOOTER.test(line))
    const spoken = lines.slice(from, footer < 0 ? undefined : footer)
    transcript.skip(TITLE_LINES, lines.filter(Boolean).length - spoken.filter(Boolean).length)
    return readUnwrapped(transcript, spoken.join('\n'), lineFormats)
  },
}
