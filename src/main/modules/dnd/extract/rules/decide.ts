import type { Candidate, Reading } from './candidates'
import { restates, rulingsOn } from './rulings'
import { groupsOf } from './lists'
import { threadsOf } from './threads'
import { weigh, type Weighed, type Weights } from './weigh'

/** One suspected cast: its likeliest mention, with the chances of the others that are about the same cast. */
export interface Verdict extends Omit<Weighed, 'around'> {
  /** Those that may well be the cast's own words. */
  restatements: Candidate[]
  isCast: boolean
}

/** F1 is highest with a bar near half of it. */
const CAST_CHANCE = 0.38
/** With no speakers, a cast shares its chance with everybody's talk of it. */
const CAST_CHANCE_UNATTRIBUTED = 0.33
/** How far apart, in words, two mentions of one cast may be. */
const SAME_CAST = 1500
const SAME_MOMENT = 300
const WORTH_CITING = 0.15
/** A mention that is likely by itself stays apart if the chances would add up to more than one cast's worth. */
const ONE_CAST = 1.4
const LIKELY_ALONE = 0.45
/** Within this many words, another's words about a cast are taken to be about that one. */
const RETELLING = 60

export function decide(reading: Reading, weights: Weights): Verdict[] {
  // A map, since an object would intern each feature's name to look it up.
  const byFeature = new Map(Object.entries(weights.features))
  const verdicts = threadsOf(reading.candidates).flatMap((thread) =>
    gather(reading, weigh(reading, thread, byFeature)),
  )
  verdicts.sort((a, b) => a.candidate.start - b.candidate.start)
  const retold = new Set(groupsOf(verdicts, ({ candidate }) => candidate.name.spell).flatMap(retellings))
  return verdicts.filter((verdict) => !retold.has(verdict))
}

function gather(reading: Reading, thread: Weighed[]): Verdict[] {
  const free = new Set(thread)
  const verdicts: Verdict[] = []
  const apart = (a: Weighed, b: Weighed): number => Math.abs(a.candidate.start - b.candidate.start)
  const ruled = rulingsOn(reading, thread)
  const rank = (each: Weighed): number => each.chance + (ruled.has(each) ? 1 : 0)
  for (const head of thread.toSorted((a, b) => rank(b) - rank(a))) {
    if (!free.delete(head)) continue
    let chance = head.chance
    const echoes: Weighed[] = []
    const nearby = [...free].filter((other) => apart(other, head) <= SAME_CAST && !ruled.has(other))
    for (const other of nearby.sort((a, b) => apart(a, head) - apart(b, head))) {
      const [first, second] = other.candidate.start < head.candidate.start ? [other, head] : [head, other]
      const tooMuch = chance + other.chance > ONE_CAST && other.chance > LIKELY_ALONE
      if (tooMuch && !restates(reading, first.candidate, second)) continue
      chance += other.chance
      echoes.push(other)
      free.delete(other)
    }
    chance = Math.max(Math.min(1, chance), ruled.get(head) ?? 0)
    const isCast = chance >= (head.candidate.who.kind === 'unknown' ? CAST_CHANCE_UNATTRIBUTED : CAST_CHANCE)
    // A far mention adds to the belief that the spell was cast at all, but may be a cast of its own.
    const far = echoes.filter((other) => apart(other, head) > SAME_MOMENT)
    const [runnerUp] = far.sort((a, b) => b.chance - a.chance)
    const cited = echoes.filter((other) => other.chance >= WORTH_CITING && !far.includes(other))
    const restatements = cited.map(({ candidate }) => candidate)
    verdicts.push({ candidate: head.candidate, objection: head.objection, chance, restatements, isCast })
    if (!isCast || !runnerUp) continue
    const { candidate, objection } = runnerUp
    const share = Math.min(runnerUp.chance, CAST_CHANCE) / 2
    verdicts.push({ candidate, objection, chance: share, restatements: [], isCast: false })
  }
  return verdicts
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
      caster !== (caster?.toLowerCase() ?? null)
    const retold = near && (kind === 'addressed' || byName) && candidate.name.spell !== 'Counterspell'
    if (isCast && !retold) last = candidate
    return retold
  })
}
