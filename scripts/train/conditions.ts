import { emptyParty, type Party } from '../../src/shared/party'
import type { Unit } from '../../src/shared/source'
import { unitsOf } from './corpus'
import { seeded } from './random'

/** A session as it might have been written down. */
export interface Copy {
  units: Unit[]
  party: Party
  /** For each unit, the unit of the original that it came from. */
  origins: Unit[]
}

type Original = { name: string; units: Unit[]; party: Party }

const unpunctuated = (text: string): string =>
  text
    .replace(/--|[^\p{L}\p{N}'’ -]/gu, ' ')
    .replace(/ +/g, ' ')
    .trim()

/** Short segments, no stage directions and no party file. Some lines lose case and punctuation, and a few loop. */
function recognised({ name, units }: Original, speakers: boolean): Copy {
  const random = seeded(`${name} ${speakers}`)
  const labels = [...new Set(units.map(({ speaker }) => speaker))]
  const segments = units.flatMap((origin) => {
    const words = origin.text
      .replace(/\([^()]*\)|["“”]/g, '')
      .split(' ')
      .filter(Boolean)
    const bare = random() < 0.3
    const lower = bare || random() < 0.5
    const speaker = speakers ? `SPEAKER_${labels.indexOf(origin.speaker)}` : null
    const pieces: string[] = []
    while (words.length > 0) pieces.push(words.splice(0, 3 + Math.floor(random() * 12)).join(' '))
    return pieces.flatMap((piece) => {
      const cased = lower
        ? piece.replace(/(?<=[\p{L},] )\p{Lu}(?=\p{Ll})/gu, (letter) => letter.toLowerCase())
        : piece
      const text = bare ? unpunctuated(cased).toLowerCase() : cased
      return Array.from({ length: random() < 0.005 ? 6 : 1 }, () => ({ speaker, text, origin }))
    })
  })
  return { units: unitsOf(segments), party: emptyParty, origins: segments.map(({ origin }) => origin) }
}

export const CONDITIONS = {
  written: ({ units, party }: Original): Copy => ({ units, party, origins: units }),
  'lower-cased': ({ name, units, party }: Original): Copy => {
    const random = seeded(name)
    const plain = (text: string): string => (random() < 1 / 3 ? unpunctuated(text) : text).toLowerCase()
    return { units: units.map((unit) => ({ ...unit, text: plain(unit.text) })), party, origins: units }
  },
  'numbered speakers': (original: Original): Copy => recognised(original, true),
  'no speakers': (original: Original): Copy => recognised(original, false),
}

export type Condition = keyof typeof CONDITIONS

export const conditions = Object.keys(CONDITIONS) as Condition[]
