import { CAST_WORDS, ORDINALS, SCHOOLS } from '../text/lexicon'
import type { Mention } from './spans'
import type { SourceWords } from '../text/words'

/** A cast that a program wrote down: a virtual tabletop's spell card, or a command to a dice bot. */
export interface Posting {
  kind: 'card' | 'command'
  /** The bot's answer, which names the caster. */
  answer: Mention | null
  level: number | null
}

const COMMAND = /^\s*[!/](?:i(?:nit)? )?(?:cast|rc|reactcast)\s/i
const LEVEL_OPTION = /\s-l\s+([1-9])\b/
const ANSWER_REACH = 4

/** The postings, and the mentions without those in a posting's own text, which are not speech. */
export function readPostings(
  stream: SourceWords,
  mentions: Mention[],
): { postings: Map<Mention, Posting>; spoken: Mention[] } {
  const postings = new Map<Mention, Posting>()
  const printed = new Set<number>()
  for (const [index, mention] of mentions.entries()) {
    const unit = stream.unit(mention.start)
    const offset = mention.start - stream.startOf(unit)
    if (printed.has(unit) || offset > 2 || mention.form === 'part' || mention.form === 'repeat') continue
    const text = stream.units[unit]?.text ?? ''
    if (offset === 0 && isCardHeading(stream, mention.end, stream.startOf(unit + 1))) {
      postings.set(mention, { kind: 'card', answer: null, level: null })
      printed.add(unit)
    } else if (offset > 0 && COMMAND.test(text)) {
      const answer = mentions.slice(index + 1, index + 1 + ANSWER_REACH).find((other) => {
        const distance = stream.unit(other.start) - unit
        const narrated = other.frame.subject === 'third' && CAST_WORDS.has(stream.word(other.start - 1))
        return narrated && other.name.spell === mention.name.spell && distance > 0 && distance <= ANSWER_REACH
      })
      const level = LEVEL_OPTION.exec(text)?.[1]
      postings.set(mention, { kind: 'command', answer: answer ?? null, level: level ? Number(level) : null })
      printed.add(unit)
      if (answer) printed.add(stream.unit(answer.start))
    }
  }
  const spoken = mentions.filter((each) => postings.has(each) || !printed.has(stream.unit(each.start)))
  return { postings, spoken }
}

/** "1st Level Evocation", "evocation 1" or "Evocation Cantrip". */
function isCardHeading(stream: SourceWords, start: number, unitEnd: number): boolean {
  const words = stream.words(start, Math.min(start + 4, unitEnd))
  const isLevel = (word: string): boolean => ORDINALS.has(word) || /^(level|cantrip|0)$/.test(word)
  const school = words.findIndex((word) => SCHOOLS.has(word))
  return school === 0 ? isLevel(words[1] ?? '') : school > 0 && words.slice(0, school).every(isLevel)
}
