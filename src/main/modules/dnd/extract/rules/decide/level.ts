import { type Candidate, neighboursOf, type Survey } from '../candidates'
import { ORDINALS } from '../text/lexicon'

const CLASSES = /^(artificer|bard|cleric|druid|paladin|ranger|sorcerer|warlock|wizard|character)$/

/** The slot level in "at third level", "a level 3 slot" or "upcast to fourth". */
export function levelIn(words: readonly string[]): number | null {
  for (const [index, word] of words.entries()) {
    const level = ORDINALS.get(word)
    if (level === undefined) continue
    const [before = '', after = ''] = [words[index - 1], words[index + 1]]
    // "I'm level five" and "a fifth level wizard" are said of people.
    if (/^(am|are|is)$/.test(words[index - 2] ?? '') && before === 'level') continue
    if (CLASSES.test(words[index + (after === 'level' ? 2 : 1)] ?? '')) continue
    const ordinal = /(st|nd|rd|th)$/.test(word)
    const alone = ordinal && level > 1 && /^(at|to)$/.test(before) && /^(|on|at|and|so)$/.test(after)
    if (alone || (after === 'level' && word !== 'one') || (before === 'level' && !ordinal)) return level
  }
  return null
}

/** Said with the name or just after it, or further on if someone `asked`. It stops short of other spells' levels. */
export function levelOf({ stream, firm }: Survey, candidate: Candidate, asked: boolean): number | null {
  const { frame, end, name, posting } = candidate
  if (posting) {
    const own = candidate.facts?.level ?? null
    const level = posting.levelsUp && own ? Math.min(9, own + posting.levelsUp) : posting.level
    // A card shows the spell's own level too, which says nothing of the slot.
    return posting.kind === 'card' && level === own ? null : level
  }
  const neighbours = neighboursOf(firm, candidate, 3)
  const followsAnother = (neighbours.before[0]?.end ?? 0) > (frame.lead[0] ?? Infinity)
  const lead = followsAnother ? frame.lead.slice(frame.verbIndex) : frame.lead.slice(-10)
  const next = neighbours.after.find((other) => other.name.spell !== name.spell)
  const nextClause = next ? (next.frame.lead[next.frame.verbIndex] ?? next.start) : Infinity
  const until = Math.min(end + (asked ? 30 : 16), nextClause)
  const after = stream.words(end, until).filter((_, n) => stream.speaker(end + n) === stream.speaker(end - 1))
  return levelIn(lead.map((at) => stream.word(at))) ?? levelIn(after)
}
