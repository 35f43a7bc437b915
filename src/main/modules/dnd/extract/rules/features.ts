import { srdSpell } from '../../catalog/srd'
import { type Candidate, type Reading, standsOut } from './candidates'
import { onClassList } from './casters'
import { ORDINALS, wordClasses, wordSet } from './lexicon'
import type { Surroundings } from './surroundings'
import type { Thread } from './threads'
import { Mark } from './transcript'

// A feature is a short text, `family:value`. Where the value holds words of the transcript, it follows "=".

const NEAR = 150
const NEIGHBOURS = 8
/** A whole session starts with a recap. */
const OPENING = { words: 1500, ofAtLeast: 10_000 }
const QUALIFIED = wordSet('potion potions arrow arrows boots damage eye effect thing slot slots')
const PREDICATES = wordSet('is s was does has lasts would can will only gives says still')
const ANSWERS = wordClasses({ no: 'no nope not sorry', yes: 'yes yeah yep sure okay all alright go' })

function bucket(value: number, bounds: readonly number[]): string {
  const bound = bounds.find((each) => value < each)
  return bound === undefined ? 'more' : `under ${bound}`
}

const wordsApart = (words: number): string => bucket(words, [15, 40, 100, 250, 600, 1500, 5000])

const stanceOf = ({ declared }: Candidate): string => (declared ? 'declared' : 'mentioned')

/** How surely the words mean the spell. */
function sortOf({ distinct, name }: Candidate): string {
  if (distinct) return name.everyday ? 'marked' : 'distinct'
  return name.common ? 'everyday' : 'uncommon'
}

function caseOf({ transcript, capitalisesNames }: Reading, candidate: Candidate): string {
  const { start, end } = candidate
  if (standsOut(transcript, candidate) || (end - start > 1 && transcript.isCapital(end - 1))) return 'capital'
  return capitalisesNames && !transcript.isCapital(start) ? 'lower' : 'silent'
}

export function featuresOf(reading: Reading, thread: Thread, index: number, around: Surroundings): string[] {
  const candidate = thread.candidates[index]
  if (!candidate) return []
  const features = ['bias']
  addGrammar(features, reading, candidate, around)
  addWording(features, reading, candidate, around)
  addCompany(features, reading, thread, candidate, thread.places[index] ?? 0)
  addAlternative(features, reading, candidate, 'last')
  addAlternative(features, reading, candidate, 'next')
  addScene(features, reading, candidate, around)
  return features
}

function addGrammar(features: string[], reading: Reading, candidate: Candidate, around: Surroundings): void {
  const { transcript, table } = reading
  const { name, frame, form, inflection, kind, who, start, end } = candidate
  const { verb, subject, mood } = frame
  const voice = `${table.role(transcript.speaker(start))} ${who.kind}`
  const sort = sortOf(candidate)
  const stance = mood === 'request' ? 'requested' : stanceOf(candidate)
  const fits = onClassList(name.spell, who.character)
  features.push(
    `voice:${voice}`,
    `voice and subject:${voice} ${subject}`,
    `voice and stance:${voice} ${stance}`,
    `verb:${verb}`,
    `subject:${subject}`,
    `mood:${mood}`,
    `subject and mood:${subject} ${mood}`,
    `verb and mood:${verb} ${mood}`,
    `verb and subject:${verb} ${subject}`,
    `frame:${subject} ${mood} ${verb}`,
    `sort and verb:${sort} ${verb}`,
    `sort and case:${sort} ${caseOf(reading, candidate)}`,
    `sort and stance:${sort} ${stance}`,
    `determiner:${frame.determiner} ${verb}`,
    `form:${form} ${name.nickname ? 'nickname' : 'full'} ${sort}`,
    `inflection:${inflection} ${sort}`,
    `ending:${around.ending} ${stance}`,
    `kind:${kind} ${stance}`,
    `kind and verb:${kind} ${verb}`,
    `kind and determiner:${kind} ${frame.determiner}`,
  )
  if (QUALIFIED.has(around.tail[0] ?? '')) features.push('qualifies a noun')
  if (PREDICATES.has(around.tail[0] ?? '')) features.push('subject of its sentence')
  // Where no punctuation marks a sentence, the start of a line often does.
  const intoLine = start - transcript.startOf(transcript.unit(start))
  features.push(`into its line:${bucket(intoLine, [1, 3])} ${sort} ${verb === 'other' ? verb : stance}`)
  if (frame.joined) features.push(`joined:${subject} ${verb}`)
  if (!candidate.distinct && verb !== 'cast')
    features.push(`everyday:${name.letters}`, `everyday:${name.letters} ${verb}`)
  if (transcript.has(start, Mark.quoted)) features.push('quoted')
  if (frame.lead.length === 0 && around.tail.length === 0) features.push(`alone:${sort} ${around.ending}`)
  if (fits !== null) features.push(`class list:${fits ? 'on' : 'off'} ${stance}`)
  for (const [place, cues] of Object.entries(around.cues)) {
    for (const cue of cues) features.push(`${place} cue:${cue}`, `${place} cue:${cue} ${stance}`)
  }
  if (around.replyAt >= 0) features.push(`reply after:${bucket(around.replyAt - end, [3, 10, 30])}`)
  const answer = ANSWERS.get(around.reply[0] ?? '')
  if (answer) features.push(`answer:${answer} ${stance}`)
}

function addWording(features: string[], reading: Reading, candidate: Candidate, around: Surroundings): void {
  const { transcript, table } = reading
  const general = (word: string): string =>
    table.isPerson(word) ? '@' : ORDINALS.has(word) || word < 'a' ? '#' : word
  const lead = candidate.frame.lead.slice(-8).map((at) => general(transcript.word(at)))
  const tail = around.tail.slice(0, 6).map(general)
  const before = ['^', ...lead]
  const after = [...tail, '$']
  for (let length = 1; length <= 3; length++) {
    if (length <= before.length) features.push(`before=${before.slice(-length).join(' ')}`)
    if (length <= after.length && length < 3) features.push(`after=${after.slice(0, length).join(' ')}`)
  }
  if (!candidate.distinct) features.push(`everyday after=${after[0]}`, `everyday before=${before.at(-1)}`)
  for (const word of new Set(lead)) features.push(`lead=${word}`)
  for (const word of new Set(tail)) features.push(`tail=${word}`)
  features.push(`reply opens=${general(around.reply[0] ?? '$')}`)
  for (const word of new Set(around.reply.slice(0, 25))) features.push(`reply=${general(word)}`)
}

/** What sort of spell it is, and who has the floor. */
function addScene(features: string[], reading: Reading, candidate: Candidate, around: Surroundings): void {
  const { transcript, table } = reading
  const { start, end, name, who } = candidate
  const stance = stanceOf(candidate)
  const speaker = transcript.speaker(start)
  const known = srdSpell(name.spell)
  if (start < OPENING.words && transcript.length > OPENING.ofAtLeast)
    features.push(`in the opening:${stance}`)
  if (known) features.push(`spell level:${bucket(known.level, [1, 3, 5, 7])}`)
  if (around.reply.slice(0, 40).some((word) => word.length > 3 && name.words.includes(word)))
    features.push('reply shares a word')
  if (table.role(speaker) !== 'player' || !table.hasMaster) return

  let [first, last] = [start, end]
  while (start - first < 80 && first > 0 && transcript.speaker(first - 1) === speaker) first--
  while (last - end < 80 && last < transcript.length && transcript.speaker(last) === speaker) last++
  features.push(
    `follows:${table.role(transcript.speaker(first - 1))} ${stance}`,
    `answered by:${table.role(transcript.speaker(last))} ${stance}`,
    `declares elsewhere:${bucket(reading.declarations.get(who.caster) ?? 0, [1, 2, 4, 8])} ${stance}`,
  )
  const called = transcript.words(first - 15, first).some((word) => table.named([word])?.name === who.caster)
  if (called) features.push(`called by name:${stance}`)
}

/** Who else speaks of the spell, and when. */
function addCompany(
  features: string[],
  { transcript, table }: Reading,
  thread: Thread,
  candidate: Candidate,
  place: number,
): void {
  const stance = stanceOf(candidate)
  const found = new Set<string>()
  for (const other of thread.all.slice(Math.max(0, place - NEIGHBOURS), place + NEIGHBOURS + 1)) {
    if (other === candidate) continue
    const { subject, verb, mood } = other.frame
    const distance = Math.abs(other.start - candidate.start)
    const side = other.start < candidate.start ? 'before' : 'after'
    const speaker = transcript.speaker(other.start)
    const by = speaker === transcript.speaker(candidate.start) ? 'same speaker' : table.role(speaker)
    if (distance < NEAR) found.add(`echo:${by} ${side} ${stance}`)
    else if (distance < NEAR * 8 && !other.name.everyday) found.add(`far echo:${by} ${side}`)
    if (other.who.caster !== candidate.who.caster) {
      if (other.declared) found.add(`rival:${distance < NEAR ? side : 'far'} ${stance}`)
      continue
    }
    if (other.declared) found.add(`declared too:${side} ${bucket(distance, [100, 400, 2000])} ${stance}`)
    if (candidate.name.everyday && verb === 'cast') found.add('everyday but cast elsewhere')
    if (subject === 'i' && !other.name.everyday) found.add(`claimed elsewhere:${stance}`)
    if (side === 'before') continue
    if (distance < NEAR) found.add(`then:${mood}`)
    if (distance < NEAR * 3 && by === 'master')
      found.add(`master says:${subject} ${verb === 'cast' ? verb : 'other'}`)
    if (distance < NEAR * 10 && (mood === 'past' || mood === 'negated')) found.add(`afterwards:${mood}`)
  }
  const previous = thread.all[place - 1]
  features.push(
    ...found,
    `thread length:${bucket(thread.candidates.length, [2, 3, 5, 9, 17])} ${stance}`,
    `last named:${previous ? wordsApart(candidate.start - previous.start) : 'never'} ${stance}`,
  )
}

/** Another spell that the same caster names just before or after: a list, a choice, or a change of mind. */
function addAlternative(
  features: string[],
  { candidates }: Reading,
  candidate: Candidate,
  side: 'last' | 'next',
): void {
  const other = candidates[candidate.order + (side === 'next' ? 1 : -1)]
  if (!other || other.name.spell === candidate.name.spell || other.who.caster !== candidate.who.caster) return
  const distance = Math.abs(other.start - candidate.start)
  if (distance >= NEAR || (other.name.everyday && other.frame.verb !== 'cast')) return
  features.push(`${side} spell:${bucket(distance, [6, 25, 70])} ${stanceOf(other)}`)
  if (side === 'next' && other.declared && other.turns === candidate.turns)
    features.push(`superseded:${stanceOf(candidate)}`)
}

/**
 * What it takes for `later` to be a cast, if it is the first, and if each of `earlier` was the one before it.
 * Neighbours with the same features share one list, which is then weighed once.
 */
export function repeatFeatures(earlier: Candidate[], later: Candidate, around: Surroundings): string[][] {
  const { kind, frame } = later
  const stance = stanceOf(later)
  const again = around.cues.lead.includes('again') || around.cues.tail.includes('again')
  const manner = frame.verb === 'cast' ? 'cast' : frame.determiner === 'my' ? 'my' : 'other'
  const steps = [[`first cast:${stance}`]]
  let last = { gap: '', span: '', turns: '', declared: false, features: [] as string[] }
  for (const other of earlier) {
    const gap = wordsApart(later.start - other.start)
    const span = bucket(later.start - other.start, [250, 2500])
    const turns = bucket(later.turns - other.turns, [1, 2, 4, 8])
    if (gap !== last.gap || span !== last.span || turns !== last.turns || other.declared !== last.declared) {
      const features = [
        `repeat:${gap}`,
        `repeat:${gap} ${stance}`,
        `repeat after:${stanceOf(other)} ${stance}`,
        `repeat gap of:${kind} ${span}`,
        `repeat of:${kind} ${manner}`,
        `repeat after turns:${turns}`,
        `repeat says:${again ? 'again' : 'nothing'}`,
      ]
      last = { gap, span, turns, declared: other.declared, features }
    }
    steps.push(last.features)
  }
  return steps
}
