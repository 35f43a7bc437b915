import { wordsOf } from '../../src/main/modules/dnd/extract/rules/text/words'
import { emptyParty, type Party } from '../../src/shared/contracts/party'
import type { Unit } from '../../src/shared/contracts/source'
import { type Session, unitsOf } from './corpus'

/** A session as it might have been written down. */
export interface Copy {
  units: Unit[]
  party: Party
  /** For each word, its line in the session. Null where the lines are the session's own. */
  lines: number[] | null
}

/** `captions` are short and interleave. `segments` and `paragraphs` have no speakers, and `bare` ones no punctuation. */
export const STYLES = ['captions', 'segments', 'paragraphs', 'bare', 'bare captions'] as const
export type Style = (typeof STYLES)[number]

interface Piece {
  speaker: string | null
  text: string
  line: number
}

export function asWritten({ units, party }: Session): Copy {
  return { units, party, lines: null }
}

/** A recogniser's copy has no stage directions, quotation marks or party file, and seldom gives names capitals. */
export function recognised(units: Unit[], style: Style, random: () => number): Copy {
  const hasSpeakers = style.endsWith('captions')
  const lowerShare = random() < 0.7 ? 0.5 + random() / 2 : 0
  const pieces = units.flatMap(({ id, speaker, text }): Piece[] => {
    const spoken = text.replace(/\([^()]*\)|\[[^[\]]*\]|["“”]/g, '')
    const cased =
      random() < lowerShare
        ? spoken.replace(/(?<=[\p{L},] )\p{Lu}(?=\p{Ll})/gu, (letter) => letter.toLowerCase())
        : spoken
    const bare = style.startsWith('bare') || random() < 0.05
    const words = (bare ? cased.toLowerCase().replace(/--|[^\p{L}\p{N}'’ -]/gu, ' ') : cased)
      .split(' ')
      .filter(Boolean)
    const texts: string[] = []
    while (words.length > 0) texts.push(words.splice(0, 3 + Math.floor(random() * 16)).join(' '))
    return texts.map((each) => ({ speaker: hasSpeakers ? speaker : null, text: each, line: id }))
  })
  if (hasSpeakers) interleave(pieces, random)
  const lines = pieces.flatMap(({ text, line }) => wordsOf(text).map(() => line))
  return {
    units: unitsOf(style === 'paragraphs' ? joined(pieces, random) : pieces),
    party: emptyParty,
    lines,
  }
}

/** Someone's short remark comes out before the last caption of the turn that it follows. */
function interleave(pieces: Piece[], random: () => number): void {
  for (let index = 2; index < pieces.length; index++) {
    const [first, last, remark] = pieces.slice(index - 2, index + 1) as [Piece, Piece, Piece]
    const cutsIn = first.line === last.line && remark.speaker !== last.speaker && remark.text.length < 30
    if (cutsIn && random() < 0.4) pieces.splice(index - 1, 2, remark, last)
  }
}

function joined(pieces: Piece[], random: () => number): Pick<Piece, 'speaker' | 'text'>[] {
  const paragraphs: string[] = []
  for (let from = 0; from < pieces.length;) {
    const some = pieces.slice(from, (from += 4 + Math.floor(random() * 20)))
    paragraphs.push(some.map(({ text }) => text).join(' '))
  }
  return paragraphs.map((text) => ({ speaker: null, text }))
}
