import { CAST_WORDS, ORDINALS, SCHOOLS } from '../text/lexicon'
import type { Mention } from './spans'
import type { SourceWords } from '../text/words'

/** A cast that a program wrote down: a virtual tabletop's spell card, or a command to a dice bot. */
export interface Posting {
  kind: 'card' | 'command'
  /** The bot's answer, which names the caster. */
  answer: Mention | null
  level: number | null
  levelsUp?: number
}

const COMMAND = /^\s*[!/](?:i(?:nit)? )?(?:cast|rc|reactcast)\s/i
const LEVEL_OPTION = /\s-l\s+([1-9])\b/
// As the reader of Roll20's chat writes it: "Fireball (save card, 2 levels up)".
const ROLL_CARD =
  /^[^()]{1,80} \((?:attack|save|healing|damage) card(?:, level ([1-9])|, ([1-8]) levels? up)?\)/
const CARD_LEVEL = /^\D{1,60}? ([1-9])(?:st|nd|rd|th)[ -]level\b/i
const COMPONENTS = /\b(?:V|S|V, S)(?:, M)? (?:Action|Bonus Action|Reaction)\b/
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
    const card = cardOf(stream, mention)
    if (card) {
      postings.set(mention, { kind: 'card', answer: null, ...card })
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

/** A card's heading gives the slot that it was cast with, or how far that is above the spell's own level. */
export function cardOf(stream: SourceWords, mention: Mention): Pick<Posting, 'level' | 'levelsUp'> | null {
  const unit = stream.unit(mention.start)
  if (mention.start !== stream.startOf(unit)) return null
  const [text = '', unitEnd] = [stream.units[unit]?.text, stream.startOf(unit + 1)]
  const rolled = stream.word(mention.end + 1) === 'card' ? ROLL_CARD.exec(text) : null
  if (rolled) return { level: rolled[1] ? Number(rolled[1]) : null, levelsUp: Number(rolled[2] ?? 0) }
  if (!isCardHeading(stream, mention.end, unitEnd, text)) return null
  const level = CARD_LEVEL.exec(text)?.[1]
  return { level: level ? Number(level) : null }
}

/** "1st Level Evocation", "evocation 1" or "Evocation Cantrip". A school alone needs the card's components too. */
function isCardHeading(stream: SourceWords, start: number, unitEnd: number, text: string): boolean {
  const words = stream.words(start, Math.min(start + 4, unitEnd))
  const isLevel = (word: string): boolean => ORDINALS.has(word) || /^(level|cantrip|0)$/.test(word)
  const school = words.findIndex((word) => SCHOOLS.has(word))
  return school === 0
    ? isLevel(words[1] ?? '') || COMPONENTS.test(text)
    : school > 0 && words.slice(0, school).every(isLevel)
}
