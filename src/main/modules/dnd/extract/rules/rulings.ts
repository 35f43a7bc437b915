import type { Candidate, Reading } from './candidates'
import { wordSet } from './lexicon'
import type { Surroundings } from './surroundings'
import { Mark } from './transcript'
import type { Weighed } from './weigh'

// What is settled by rule, whatever the weights say. Each rule is narrow, so that it is seldom wrong.

export type Objection = 'taken back' | 'refused' | 'another time' | 'used again' | 'not a spell'

/** The least chance that a mention is given when a rule takes it. */
const LEAST_CHANCE = { posted: 0.995, plain: 0.6, narrated: 0.85 }
/** Within this, and with no blow or turn between, a second declaration only restates the first. */
const RESTATEMENT = { words: 150, lines: 9 }

const TAKEN_BACK =
  /\b(never ?mind|scratch that|take (that|it) back|changed? my mind|wait no|no wait|actually no|on second thought|cancel that|i lied)\b/
const REFUSED = new RegExp(
  '^((no|nope|sorry|oh|um|uh|well) )*(you can not( (do|cast|use|you|he|she|it|they|that|not)\\b|$)|' +
    'not this (turn|round)|you (have )?already (used|cast)|you are out of (spell )?slots|(that|it|he|she) is out of range)',
)
const BEFORE_NOW =
  /\b(earlier|yesterday|last (time|week|session|night|round|turn)|ago|(rounds?|turns?) back)\b/
const AFTER_NOW = /\b(tomorrow|next (time|turn|round)|later)\b/
const NEW_CLAUSE = /\b(?:and|so|like|as|that|who|i|he|she|from|for|until)\b/
const LAMPLIGHT = /^(across|over|onto|into|through|from|upon|around|down|and)$/

const CONJURED_WEAPONS = new Set(['Arcane Sword', 'Flaming Sphere', 'Spiritual Weapon'])
const WIELDING = wordSet('use uses using send sends move moves hit attack attacks swing smack')

export function objectionTo(reading: Reading, candidate: Candidate, around: Surroundings): Objection | null {
  if (candidate.posting) return null
  // What is said once another spell has been named is about that one.
  const following = reading.candidates.slice(candidate.order + 1, candidate.order + 4)
  const next = following.find(
    ({ name, frame }) => name.spell !== candidate.name.spell || frame.verb === 'cast',
  )
  const reach = (next?.start ?? Infinity) - candidate.end
  const ownWords = Math.min(reach, around.tail.length + (around.ending === 'open' ? 0 : 5))
  if (TAKEN_BACK.test(around.sequel.slice(0, ownWords).join(' '))) return 'taken back'
  if (around.replyAt - candidate.end < Math.min(reach, 16) && isRefused(around)) return 'refused'
  if (isAnotherTime(reading, candidate, around)) return 'another time'

  const { frame, name, distinct } = candidate
  const verb = reading.transcript.word(frame.lead[frame.verbIndex] ?? -1)
  const existing = /^(my|the|your|his|her)$/.test(frame.determiner)
  if (existing && WIELDING.has(verb) && CONJURED_WEAPONS.has(name.spell)) return 'used again'
  const shines = frame.subject === 'third' && !distinct && name.letters.endsWith('light')
  return shines && (frame.determiner !== '' || LAMPLIGHT.test(around.tail[0] ?? '')) ? 'not a spell' : null
}

function isRefused({ reply, cues }: Surroundings): boolean {
  const answer = reply.slice(0, 12).join(' ')
  const tooSlow = cues.lead.includes('action') && / is (an|a full) action\b/.test(answer)
  return tooSlow || REFUSED.test(answer)
}

/** Only the words next to the clause count, since an unpunctuated sentence runs on into its neighbours. */
function isAnotherTime({ transcript }: Reading, { frame, end }: Candidate, { tail }: Surroundings): boolean {
  const subject = Math.max(0, frame.subjectIndex)
  const line = transcript.unit(frame.lead[subject] ?? end - 1)
  const opening = frame.lead
    .slice(Math.max(0, subject - 2), subject)
    .filter((at) => transcript.unit(at) === line)
  const lineEnd = transcript.startOf(transcript.unit(end - 1) + 1)
  const [closing] = tail
    .slice(0, Math.min(5, lineEnd - end))
    .join(' ')
    .split(NEW_CLAUSE)
  const when = `${opening.map((at) => transcript.word(at)).join(' ')}, ${closing}`
  return (frame.mood === 'intent' ? AFTER_NOW : BEFORE_NOW).test(when)
}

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
  return near && candidate.turns === earlier.turns
}
