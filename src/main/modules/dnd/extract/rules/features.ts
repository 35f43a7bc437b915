import { srdSpell } from '../../catalog/srd'
import { type Candidate, isDeclaration, type Reading, standsOut } from './candidates'
import { onClassList } from './casters'
import { ORDINALS, REACTIONS, WIELDED } from './lexicon'
import type { Surroundings } from './surroundings'
import type { Thread } from './threads'
import { Mark } from './transcript'

// A feature is a short text, `family:value`. Where the value holds words of the transcript, it follows "=".

const NEAR = 150
const NEIGHBOURS = 8

function bucket(value: number, bounds: readonly number[]): string {
  const bound = bounds.find((each) => value < each)
  return bound === undefined ? 'more' : `under ${bound}`
}

const wordsApart = (words: number): string => bucket(words, [15, 40, 100, 250, 600, 1500, 5000])

/** How long a spell lasts decides what a second mention of it is likely to be. */
function kindOf(spell: string): string {
  if (WIELDED.has(spell)) return 'wielded'
  if (REACTIONS.has(spell)) return 'reaction'
  const known = srdSpell(spell)
  return !known ? 'other' : known.concentration ? 'lasting' : known.level === 0 ? 'cantrip' : 'other'
}

export function featuresOf(reading: Reading, thread: Thread, index: number, around: Surroundings): string[] {
  const candidate = thread.candidates[index]
  if (!candidate) return []
  const features = ['bias']
  addGrammar(features, reading, candidate, around)
  addWording(features, reading, candidate, around)
  addCompany(features, reading, thread, index)
  addScene(features, reading, candidate, around)
  return features
}

function addGrammar(features: string[], reading: Reading, candidate: Candidate, around: Surroundings): void {
  const { transcript, table } = reading
  const { name, frame, form, inflection, who, start, end } = candidate
  const { verb, subject, mood } = frame
  const voice = `${table.role(transcript.speaker(start))} ${who.kind}`
  const sort = !candidate.distinct
    ? name.common
      ? 'everyday'
      : 'uncommon'
    : name.everyday
      ? 'marked'
      : 'distinct'
  const capital = standsOut(transcript, candidate) || (end - start > 1 && transcript.isCapital(end - 1))
  const letterCase = capital
    ? 'capital'
    : reading.capitalisesNames && !transcript.isCapital(start)
      ? 'lower'
      : 'silent'
  const stance = isDeclaration(candidate) ? 'declared' : mood === 'request' ? 'requested' : 'mentioned'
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
    `sort and case:${sort} ${letterCase}`,
    `sort and stance:${sort} ${stance}`,
    `determiner:${frame.determiner} ${verb}`,
    `form:${form} ${name.nickname ? 'nickname' : 'full'} ${sort}`,
    `inflection:${inflection} ${sort}`,
    `ending:${around.ending} ${stance}`,
    `kind:${kindOf(name.spell)} ${stance}`,
    `kind and verb:${kindOf(name.spell)} ${verb}`,
    `kind and determiner:${kindOf(name.spell)} ${frame.determiner}`,
  )
  if (/^(potions?|arrows?|boots|damage|eye|effect|thing|slots?)$/.test(around.tail[0] ?? ''))
    features.push('qualifies a noun')
  if (/^(is|s|was|does|has|lasts|would|can|will|only|gives|says|still)$/.test(around.tail[0] ?? ''))
    features.push('subject of its sentence')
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
  if (/^(no|nope|not|sorry)$/.test(around.reply[0] ?? '')) features.push(`answer:no ${stance}`)
  if (/^(yes|yeah|yep|sure|okay|all|alright|go)$/.test(around.reply[0] ?? ''))
    features.push(`answer:yes ${stance}`)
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

/** What kind of moment it is: a fight or a talk, and who has the floor. */
function addScene(features: string[], reading: Reading, candidate: Candidate, around: Surroundings): void {
  const { transcript, table } = reading
  const { start, end, name, who } = candidate
  const stance = isDeclaration(candidate) ? 'declared' : 'mentioned'
  const speaker = transcript.speaker(start)
  const known = srdSpell(name.spell)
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
function addCompany(features: string[], reading: Reading, thread: Thread, index: number): void {
  const { transcript, table } = reading
  const { candidates, all } = thread
  const candidate = candidates[index]
  const place = thread.places[index] ?? 0
  if (!candidate) return
  const declared = isDeclaration(candidate)
  const stance = declared ? 'declared' : 'mentioned'
  const found = new Set<string>()
  for (let at = Math.max(0, place - NEIGHBOURS); at <= place + NEIGHBOURS; at++) {
    const other = all[at]
    if (!other || at === place) continue
    const distance = Math.abs(other.start - candidate.start)
    const side = at < place ? 'before' : 'after'
    const ours = other.who.caster === candidate.who.caster
    const speaker = transcript.speaker(other.start)
    const by = speaker === transcript.speaker(candidate.start) ? 'same speaker' : table.role(speaker)
    if (distance < NEAR) found.add(`echo:${by} ${side} ${stance}`)
    else if (distance < NEAR * 8 && !other.name.everyday) found.add(`far echo:${by} ${side}`)
    if (isDeclaration(other) && !ours) found.add(`rival:${distance < NEAR ? side : 'far'} ${stance}`)
    if (ours && isDeclaration(other))
      found.add(`declared too:${side} ${bucket(distance, [100, 400, 2000])} ${stance}`)
    if (ours && at > place && distance < NEAR * 10 && ['past', 'negated'].includes(other.frame.mood))
      found.add(`afterwards:${other.frame.mood}`)
    if (ours && at > place && by === 'master' && distance < NEAR * 3)
      found.add(`master says:${other.frame.subject} ${other.frame.verb === 'cast' ? 'cast' : 'other'}`)
    if (ours && distance < NEAR && at > place) found.add(`then:${other.frame.mood}`)
    if (ours && candidate.name.everyday && other.frame.verb === 'cast')
      found.add('everyday but cast elsewhere')
    if (ours && other.frame.subject === 'i' && !other.name.everyday) found.add(`claimed elsewhere:${stance}`)
  }
  features.push(...found, `thread length:${bucket(candidates.length, [2, 3, 5, 9, 17])} ${stance}`)
  const previous = all[place - 1]
  features.push(`last named:${previous ? wordsApart(candidate.start - previous.start) : 'never'} ${stance}`)

  const next = reading.candidates[candidate.order + 1]
  const earlier = reading.candidates[candidate.order - 1]
  for (const [side, other] of [
    ['next', next],
    ['last', earlier],
  ] as const) {
    if (!other || other.name.spell === candidate.name.spell || other.who.caster !== candidate.who.caster)
      continue
    const distance = Math.abs(other.start - candidate.start)
    if (distance >= NEAR || (other.name.everyday && other.frame.verb !== 'cast')) continue
    if (side === 'next' && isDeclaration(other) && reading.turnsBetween(candidate.start, other.start) === 0)
      features.push(`superseded:${stance}`)
    features.push(
      `${side} spell:${bucket(distance, [6, 25, 70])} ${isDeclaration(other) ? 'declared' : 'mentioned'}`,
    )
  }
}

/** What it takes for `later` to be a cast when `earlier` was the one before it, or there was none. */
export function repeatFeatures(
  reading: Reading,
  earlier: Candidate | undefined,
  later: Candidate,
  around: Surroundings,
): string[] {
  const stance = isDeclaration(later) ? 'declared' : 'mentioned'
  if (!earlier) return [`first cast:${stance}`]
  const gap = wordsApart(later.start - earlier.start)
  const rounds = bucket(reading.turnsBetween(earlier.start, later.start), [1, 2, 4, 8])
  const again = around.cues.lead.includes('again') || around.cues.tail.includes('again')
  return [
    `repeat:${gap}`,
    `repeat:${gap} ${stance}`,
    `repeat after:${isDeclaration(earlier) ? 'declared' : 'mentioned'} ${stance}`,
    `repeat gap of:${kindOf(later.name.spell)} ${bucket(later.start - earlier.start, [250, 2500])}`,
    `repeat of:${kindOf(later.name.spell)} ${later.frame.verb === 'cast' ? 'cast' : later.frame.determiner === 'my' ? 'my' : 'other'}`,
    `repeat after turns:${rounds}`,
    `repeat says:${again ? 'again' : 'nothing'}`,
  ]
}
