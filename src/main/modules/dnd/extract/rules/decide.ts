import type { Candidate, Reading } from './candidates'
import type { Cue } from './cues'
import type { Surroundings } from './surroundings'
import { groupsOf, threadsOf } from './threads'
import { Mark } from './transcript'
import { weigh, type Weighed, type Weights } from './weigh'

/** One suspected cast: its likeliest mention, and the others that are about the same cast. */
export interface Verdict extends Weighed {
  echoes: Weighed[]
  isCast: boolean
}

/** F1 is highest with a bar near half of it, and a little lower here since chances run low. */
const CAST_CHANCE = 0.34
/** How far apart, in words, two mentions of one cast may be. */
const SAME_CAST = 1500
/** Within this many words, with no blow or turn between, a second declaration only restates the first. */
const RESTATEMENT = 150
/** A mention that is likely by itself stays apart if the chances would add up to more than one cast's worth. */
const ONE_CAST = 1.4
const LIKELY_ALONE = 0.45
/** Within this many words, another's words about a cast are taken to be about that one. */
const RETELLING = 60
/** What a cast is given when a rule takes it, whatever the weights say. */
const RULED = { posted: 0.99, plain: 0.6, narrated: 0.85 }

export function decide(reading: Reading, weights: Weights): Verdict[] {
  const verdicts = threadsOf(reading.candidates).flatMap((thread) =>
    gather(reading, weigh(reading, thread, weights)),
  )
  verdicts.sort((a, b) => a.candidate.start - b.candidate.start)
  const retold = new Set(groupsOf(verdicts, ({ candidate }) => candidate.name.spell).flatMap(retellings))
  return verdicts.filter((verdict) => !retold.has(verdict))
}

function gather(reading: Reading, thread: Weighed[]): Verdict[] {
  const free = new Set(thread)
  const verdicts: Verdict[] = []
  const apart = (a: Weighed, b: Weighed): number => Math.abs(a.candidate.start - b.candidate.start)
  const ruled = rulings(reading, thread)
  const rank = (each: Weighed): number => each.chance + (ruled.has(each) ? 1 : 0)
  for (const head of thread.toSorted((a, b) => rank(b) - rank(a))) {
    if (!free.delete(head)) continue
    let chance = head.chance
    const echoes: Weighed[] = []
    for (const other of [...free].sort((a, b) => apart(a, head) - apart(b, head))) {
      if (apart(other, head) > SAME_CAST) break
      const [first, second] = other.candidate.start < head.candidate.start ? [other, head] : [head, other]
      const same = restates(reading, first.candidate, second)
      if (ruled.has(other) || (!same && chance + other.chance > ONE_CAST && other.chance > LIKELY_ALONE))
        continue
      chance += other.chance
      echoes.push(other)
      free.delete(other)
    }
    chance = Math.max(Math.min(1, chance), ruled.get(head) ?? 0)
    verdicts.push({ ...head, chance, echoes, isCast: chance >= CAST_CHANCE })
  }
  return verdicts
}

/** The mentions that are casts by rule, each with the least chance that it is given. */
function rulings(reading: Reading, thread: Weighed[]): Map<Weighed, number> {
  const ruled = new Map<Weighed, number>()
  let last: Candidate | undefined
  for (const weighed of thread) {
    const { candidate, around } = weighed
    if (candidate.posting) ruled.set(weighed, RULED.posted)
    else if (isPlain(reading, candidate, around) && !(last && restates(reading, last, weighed))) {
      ruled.set(weighed, candidate.who.kind === 'creature' ? RULED.narrated : RULED.plain)
    } else continue
    last = candidate
  }
  return ruled
}

/** "I cast X" or "the priest casts X", with nothing around it that takes it back or puts it at another time. */
function isPlain(
  { transcript }: Reading,
  candidate: Candidate,
  { cues, ending, tail }: Surroundings,
): boolean {
  const { frame, form, who, start, name } = candidate
  const narrated = frame.subject === 'third' && who.kind !== 'self'
  const verb =
    frame.verb === 'cast' || (narrated && frame.verb === 'use' && !name.everyday && frame.determiner === '')
  if (!verb || form === 'pronoun' || form === 'part' || transcript.has(start, Mark.quoted)) return false
  if (!(frame.subject === 'i' || narrated) || !(frame.mood === 'plain' || frame.mood === 'intent'))
    return false
  // "He cast" is the past tense.
  if (
    narrated &&
    frame.verbIndex === frame.subjectIndex + 1 &&
    transcript.word(frame.lead[frame.verbIndex] ?? -1) === 'cast'
  )
    return false
  const doubts = (found: Cue[], ...kinds: Cue[]): boolean => kinds.some((kind) => found.includes(kind))
  return !(
    (ending === 'question' && tail.length < 6) ||
    doubts(cues.lead, 'recap', 'later', 'regret') ||
    doubts(cues.tail, 'recap', 'later') ||
    doubts(cues.sequel, 'retraction') ||
    doubts(cues.reply, 'refusal')
  )
}

function restates(reading: Reading, earlier: Candidate, { candidate, around }: Weighed): boolean {
  if (around.cues.tail.includes('again') || around.cues.lead.includes('again')) return false
  const words = candidate.start - earlier.start
  return words < RESTATEMENT && reading.turnsBetween(earlier.start, candidate.start) === 0
}

/** Of one spell's verdicts, those in which someone else only tells again of a cast just made. */
function retellings(verdicts: Verdict[]): Verdict[] {
  let last: Candidate | undefined
  return verdicts.filter(({ candidate, isCast }) => {
    const near = last !== undefined && candidate.start - last.start < RETELLING && !candidate.posting
    const { kind, caster } = candidate.who
    // Without a party file, the game master's "Ilse casts" can't be told from the cast of Ilse's player.
    const byName =
      kind === 'creature' &&
      last?.who.character === null &&
      last.who.kind !== 'creature' &&
      /^\p{Lu}/u.test(caster ?? '')
    const retold = near && (kind === 'addressed' || byName) && candidate.name.spell !== 'Counterspell'
    if (isCast && !retold) last = candidate
    return retold
  })
}
