import type { Format, Transcript, Turn } from '../format'
import { readSpokenLines, startsWithStamp } from '../parts/spoken-lines'

const read = ({ text }: Transcript): Turn[] => readSpokenLines(text.split('\n'))

export const timedLines: Format = {
  key: 'timed-lines',
  label: 'Lines with time stamps',
  mayShowTimeOfDay: true,
  recognises: ({ head }) => head.filter(startsWithStamp).length > head.length * 0.3,
  read,
}

export const lines: Format = {
  key: 'text',
  label: 'Plain text',
  mayShowTimeOfDay: true,
  recognises: ({ json }) => json === undefined,
  read,
}
