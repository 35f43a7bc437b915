import type { Format } from '../format'
import { readBlocks } from '../parts/blocks'

const RULE = /^-{20,40}$/
const HEADER = /^\[[^[\]]{0,40}\d[:.]\d\d[^[\]]{0,20}\](?: (.*))?$/
// Links to documents and inline rolls, as in @UUID[Item.x]{Fog Cloud}.
const LINK = /@\w{1,20}\[[^[\]]{0,200}\]\{([^{}]{0,200})\}/g

export const foundry: Format = {
  key: 'foundry',
  label: 'Foundry VTT chat log',
  recognises: ({ head }) =>
    head.some((line, i) => RULE.test(line) && HEADER.test(head[i + 1] ?? '')) ||
    (/^\[[^\]]*\d, \d[^\]]*\] [^:]+$/.test(head[0] ?? '') &&
      head.filter((line) => line[0] === '[').length === 1),
  read(transcript) {
    const lines = transcript.text.split('\n').filter((line) => !RULE.test(line.trim()))
    return readBlocks(transcript, lines, (line) => {
      const header = HEADER.exec(line)
      return header && { speaker: header[1] ?? null, start: null }
    }).map((turn) => ({ ...turn, text: turn.text.replace(LINK, '$1') }))
  },
}
