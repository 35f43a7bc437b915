import type { Candidate, Reading } from './candidates'
import { FUNCTION_WORDS } from './lexicon'
import { Mark } from './transcript'
import type { Weighed } from './weigh'

// What is a cast by rule, whatever the weights say.

/** The least chance that a mention is given when a rule takes it. */
const LEAST_CHANCE = { posted: 0.995, plain: 0.6, narrated: 0.85 }
/** Within this, and with no blow or turn between, a second declaration only restates the first. */
const RESTATEMENT = { words: 150, lines: 9 }

/** The mentions of a thread that are casts by rule, each with the least chance that it is given. */
export function rulingsOn(reading: Reading, thread: Weighed[]): Map<Weighed, number> {
  const ruled = new Map<Weighed, number>()
  let last: Candidate | undefined
  for (const weighed of thread) {
    const { candidate } = weighed
    // Two postings are two casts, but a posting may be of the cast that was just declared.
    if (last && !(last.posting && candidate.posting) && restates(reading, last, weighed)) continue
    if (candidate.posting) ruled.set(weighed, LEAST_CHANCE.posted)
    else if (!isPlain(reading, weighed)) continue
    else ruled.set(weighed, candidate.who.kind === 'creature' ? LEAST_CHANCE.narrated : LEAST_CHANCE.plain)
    last = candidate
  }
  return ruled
}

/** "I cast X", "I'll cast X" or "the priest casts X". */
function isPlain({ transcript }: Reading, { candidate, around, objection }: Weighed): boolean {
  const { frame, form, start, distinct } = candidate
  if (objection || form === 'pronoun' || form === 'part' || transcript.has(start, Mark.quoted)) return false
  if (frame.mood !== 'plain' && frame.mood !== 'intent') return false
  if (around.ending === 'question' && around.tail.length < 3) return false
  if (frame.subject !== 'third') return frame.subject === 'i' && frame.verb === 'cast'
  // "He cast" is the past tense.
  if (frame.mood === 'plain' && !frame.joined && frame.verbIndex === frame.subjectIndex + 1) {
    if (transcript.word(frame.lead[frame.verbIndex] ?? -1) === 'cast') return false
  }
  return frame.verb === 'cast' || (frame.verb === 'use' && distinct && frame.determiner === '')
}

export function restates(reading: Reading, earlier: Candidate, { candidate, around }: Weighed): boolean {
  if (around.cues.tail.includes('again') || around.cues.lead.includes('again')) return false
  const lines = reading.transcript.unit(candidate.start) - reading.transcript.unit(earlier.start)
  const near = candidate.start - earlier.start < RESTATEMENT.words && lines < RESTATEMENT.lines
  if (!near || candidate.turns !== earlier.turns) return false
  const [before, now] = [targetOf(reading, earlier), targetOf(reading, candidate)]
  if (before && now && before !== now) return false
  return !reading.candidates
    .slice(earlier.order + 1, candidate.order)
    .some(({ declared, who }) => declared && who.kind === 'self' && who.player !== candidate.who.player)
}

/** Whom the spell is cast on, where that is said by name. */
function targetOf({ transcript, table }: Reading, { end }: Candidate): string | undefined {
  const [link = '', target = ''] = transcript.words(end, end + 2)
  const named = target === 'myself' || !FUNCTION_WORDS.has(target)
  return (link === 'on' && named) || (link === 'at' && table.isPerson(target)) ? target : undefined
}
