import type { Format } from '../format'
import { takeLabels } from '../parts/labels'
import { parseSeconds } from '../parts/time'

export const subStation: Format = {
  key: 'ass',
  label: 'SubStation subtitles',
  recognises: ({ head }) => head[0] === '[Script Info]',
  read({ text }) {
    const turns = Array.from(text.matchAll(/^Dialogue:(.*)$/gm), ([, event = '']) => {
      const [, start = '', end = '', , speaker = '', , , , , ...speech] = event.split(',')
      return {
        speaker: speaker || null,
        start: parseSeconds(start),
        end: parseSeconds(end),
        text: speech
          .join(',')
          .replace(/\{[^{}]*\}/g, '')
          .replace(/\\[Nnh]/g, ' '),
      }
    })
    if (turns.every(({ speaker }) => speaker === null)) takeLabels(turns)
    return turns
  },
}
