import { type Candidate, neighboursOf, type Survey } from '../candidates'
import { FUNCTION_WORDS, wordSet } from '../text/lexicon'
import type { Surroundings } from '../text/surroundings'
import { Mark } from '../text/words'

// What makes a mention a cast, or keeps it from being one, by rule. Each rule is narrow, so that it is seldom wrong.

export type Objection =
  | 'taken back'
  | 'refused'
  | 'another time'
  | 'used again'
  | 'not a spell'
  | 'prepared'
  | 'too high'
  | 'the same casting'

const TAKEN_BACK =
  /\b(never ?mind|scratch that|take (that|it) back|changed? my mind|wait no|no wait|actually no|on second thought|(cancel|belay) that|i lied)\b/
const REFUSED = new RegExp(
  '^((no|nope|sorry|oh|um|uh|well) )*((you|he|she) can not( (do|cast|use|see|because|you|he|she|it|they|that|not)\\b|$)|' +
    'you (currently )?do not have (a )?(visual|line of sight)|' +
    'not this (turn|round)|you (have )?already (used|cast)|you are out of (spell )?slots|(that|it|he|she) is out of range)',
)
const BEFORE_NOW =
  /\b(earlier|yesterday|last (time|week|session|night|round|turn)|ago|(rounds?|turns?) back)\b/
const AFTER_NOW = /\b(tomorrow|next (time|turn|round)|later)\b/
const NEW_CLAUSE = /\b(?:and|so|like|as|that|who|i|he|she|from|for|until)\b/
const LAST_SESSION = /\blast (time|week|session)\b/
const PAST_TENSE = /\b(was|were|did|went|(and|it|which) [a-z]+[^e ]ed)\b/
const RECAP_WORDS = 120
const DROPPING = wordSet('drop dropping dump')
const TAKING = /^(and )?(i (am|will) )?(tak(e|ing)|prepar(e|ing)|pick(ing)?|learn(ing)?|for)\b/
const LAMPLIGHT = /^(across|over|onto|into|through|from|upon|around|down|and)$/

const CONJURED_WEAPONS = new Set(['Arcane Sword', 'Flaming Sphere', 'Spiritual Weapon'])
const ENCHANTED_WEAPONS = new Set(['Flame Blade', 'Shadow Blade', 'Shillelagh'])
const WIELDING = wordSet('use uses using send sends move moves hit attack attacks swing smack')
const MARKS = new Set(['Hex', "Hunter's Mark"])
const MOVING = wordSet('move moves moving moved shift shifting transfer transferring switch switching carry')
const SHARING = wordSet('eat eats eating ate give gives giving hand hands pass passes feed feeds')

export function objectionTo(survey: Survey, candidate: Candidate): Objection | null {
  const { around } = candidate
  if (candidate.posting) return null
  // What is said once another spell has been named is about that one.
  const following = neighboursOf(survey.firm, candidate, 3).after
  const next = following.find(
    ({ name, frame }) => name.spell !== candidate.name.spell || frame.verb === 'cast',
  )
  const reach = (next?.start ?? Infinity) - candidate.end
  const ownWords = Math.min(reach, around.tail.length + (around.ending === 'open' ? 0 : 5))
  if (TAKEN_BACK.test(around.sequel.slice(0, ownWords).join(' '))) return 'taken back'
  if (around.replyAt - candidate.end < Math.min(reach, 16) && isRefused(around)) return 'refused'
  if (isAnotherTime(survey, candidate, around) || isRecapped(survey, candidate, around)) return 'another time'
  if (isBeyondTheParty(survey, candidate)) return 'too high'

  const { frame, name, distinct } = candidate
  const verb = survey.stream.word(frame.lead[frame.verbIndex] ?? -1)
  if (next && DROPPING.has(verb) && reach < 7 && TAKING.test(around.tail.join(' '))) return 'prepared'
  const existing = /^(my|the|your|his|her)$/.test(frame.determiner)
  if (existing && WIELDING.has(verb) && CONJURED_WEAPONS.has(name.spell)) return 'used again'
  const isStruckWith = survey.stream.words(candidate.start - 2, candidate.start).includes('with')
  if (frame.verb !== 'cast' && isStruckWith && ENCHANTED_WEAPONS.has(name.spell)) return 'used again'
  const clause = [...frame.lead.slice(-4).map((at) => survey.stream.word(at)), ...around.tail.slice(0, 2)]
  if (frame.verb !== 'cast' && MARKS.has(name.spell) && clause.some((word) => MOVING.has(word)))
    return 'used again'
  if (frame.verb !== 'cast' && name.spell === 'Goodberry' && clause.some((word) => SHARING.has(word)))
    return 'used again'
  const shines = frame.subject === 'third' && !distinct && name.letters.endsWith('light')
  return shines && (frame.determiner !== '' || LAMPLIGHT.test(around.tail[0] ?? '')) ? 'not a spell' : null
}

const HIGH_MAGIC = { level: 6, above: 3, leastOthers: 6, neighbours: 60 }

/** A player's spell of a high level, which nobody else names, in a session of far lesser ones. */
function isBeyondTheParty({ stream, table, firm }: Survey, candidate: Candidate): boolean {
  const level = candidate.facts?.level ?? 0
  const isPlayers = ({ start }: Candidate): boolean => table.role(stream.speaker(start)) !== 'master'
  if (level < HIGH_MAGIC.level || !isPlayers(candidate)) return false
  const others = Object.values(neighboursOf(firm, candidate, HIGH_MAGIC.neighbours)).flat()
  if (others.some(({ name }) => name.spell === candidate.name.spell)) return false
  const levels = others
    .filter((other) => other.declared && isPlayers(other))
    .flatMap(({ facts }) => facts?.level ?? [])
  return levels.length >= HIGH_MAGIC.leastOthers && level >= Math.max(...levels) + HIGH_MAGIC.above
}

function isRefused({ reply, cues }: Surroundings): boolean {
  const answer = reply.slice(0, 12).join(' ')
  const tooSlow = cues.lead.includes('action') && / is (an|a full) action\b/.test(answer)
  return tooSlow || /\bboth (need |take )?concentration\b/.test(answer) || REFUSED.test(answer)
}

/** Only the words next to the clause count, since an unpunctuated sentence runs on into its neighbours. */
function isAnotherTime({ stream }: Survey, { frame, end }: Candidate, { tail }: Surroundings): boolean {
  const subject = Math.max(0, frame.subjectIndex)
  const line = stream.unit(frame.lead[subject] ?? end - 1)
  const opening = frame.lead.slice(Math.max(0, subject - 2), subject).filter((at) => stream.unit(at) === line)
  const lineEnd = stream.startOf(stream.unit(end - 1) + 1)
  const [closing] = tail
    .slice(0, Math.min(5, lineEnd - end))
    .join(' ')
    .split(NEW_CLAUSE)
  const when = `${opening.map((at) => stream.word(at)).join(' ')}, ${closing}`
  return (frame.mood === 'intent' ? AFTER_NOW : BEFORE_NOW).test(when)
}

/** "Cast" is its own past tense, so in a speaker's story of the last session only the words after it tell. */
function isRecapped({ stream }: Survey, { frame, start }: Candidate, { tail }: Surroundings): boolean {
  if (frame.mood !== 'plain' || !PAST_TENSE.test(tail.join(' '))) return false
  const from = Math.max(0, start - RECAP_WORDS)
  const own = stream.words(from, start).filter((_, n) => stream.speaker(from + n) === stream.speaker(start))
  return LAST_SESSION.test(own.join(' '))
}

/** "I cast X", "I'll cast X" or "the priest casts X". */
export function isPlain(
  { stream }: Survey,
  { frame, firm, start, distinct, around, inflection }: Candidate,
): boolean {
  // In "I cast Healing Rain", the name isn't Heal.
  if (!firm || (!distinct && inflection !== '') || stream.has(start, Mark.quoted)) return false
  if (frame.mood !== 'plain' && frame.mood !== 'intent') return false
  if (around.ending === 'question' && around.tail.length < 3) return false
  if (frame.subject !== 'third') return frame.subject === 'i' && frame.verb === 'cast'
  // "He cast" is the past tense.
  if (frame.mood === 'plain' && !frame.joined && frame.verbIndex === frame.subjectIndex + 1) {
    if (stream.word(frame.lead[frame.verbIndex] ?? -1) === 'cast') return false
  }
  return frame.verb === 'cast' || (frame.verb === 'use' && distinct && frame.determiner === '')
}

/** "I cast Bless twice", "two more Fireballs" or "we both cast Bless": one mention may stand for two castings. */
export function isDoubled({ stream }: Survey, { frame, around, inflection, start }: Candidate): boolean {
  const lead = stream.words(frame.lead.at(-4) ?? frame.lead[0] ?? start, start).join(' ')
  const isCounted = inflection === 's' && /\b(two|2)( more)?$/.test(lead)
  return (
    isCounted ||
    /\bboth\b/.test(lead) ||
    /^(\w+ ){0,2}(twice|two times|both of (you|us))\b/.test(around.tail.join(' '))
  )
}

/** Within this, and with no blow or turn between, a second mention only restates the first. */
const RESTATEMENT = { words: 150, lines: 9 }

/** Whether two mentions of one spell, in either order, are of one casting. */
export function restates(survey: Survey, a: Candidate, b: Candidate): boolean {
  const [earlier, later] = a.start < b.start ? [a, b] : [b, a]
  const { cues } = later.around
  if (cues.tail.includes('again') || cues.lead.includes('again') || (a.posting && b.posting)) return false
  const lines = survey.stream.unit(later.start) - survey.stream.unit(earlier.start)
  const near = later.start - earlier.start < RESTATEMENT.words && lines < RESTATEMENT.lines
  if (!near || later.turns !== earlier.turns) return false
  const isOwn = ({ declared, who }: Candidate): boolean => declared && who.kind === 'self'
  if (isOwn(a) && isOwn(b) && a.who.player !== b.who.player) return false
  const [before, now] = [targetOf(survey, earlier), targetOf(survey, later)]
  if (before && now && before !== now) return false
  return !neighboursOf(survey.firm, earlier, 10).after.some(
    (other) => other.start < later.start && isOwn(other) && other.who.player !== earlier.who.player,
  )
}

/** Whom the spell is cast on, where that is said by name. */
function targetOf({ stream, table }: Survey, { end }: Candidate): string | undefined {
  const [link = '', target = ''] = stream.words(end, end + 2)
  const named = target === 'myself' || !FUNCTION_WORDS.has(target)
  return (link === 'on' && named) || (link === 'at' && table.isPerson(target)) ? target : undefined
}
