import { type Candidate, neighboursOf, type Survey } from '../candidates'
import { standsOut } from '../candidates/mentions'
import { ORDINALS, wordClasses, wordSet } from '../text/lexicon'
import { ownWords } from '../text/speech'
import { Mark } from '../text/words'

// The sparse features, for the logistic models. Each is a short text, `family:value`.
// Where the value holds words of the source, it follows "=".

/** A feature quotes only words more common than this rank, which keeps people's names out of the weights. */
const KNOWN_WORDS = 1500
const QUALIFIED = wordSet('potion potions arrow arrows boots damage eye effect thing slot slots')
const PREDICATES = wordSet('is s was does has lasts would can will only gives says still')
const ANSWERS = wordClasses({ no: 'no nope not sorry', yes: 'yes yeah yep sure okay all alright go' })

/** How surely the words mean the spell. */
function sortOf({ distinct, name, guess, firm, form }: Candidate): string {
  if (guess && !firm) return form !== 'misheard' ? form : guess.closeness < 0.7 ? 'far' : 'near'
  if (distinct) return name.everyday ? 'marked' : 'distinct'
  return name.common ? 'everyday' : 'uncommon'
}

export function caseOf(
  { stream, capitalisesNames }: Survey,
  candidate: Candidate,
): 'capital' | 'lower' | 'silent' {
  const { start, end } = candidate
  if (standsOut(stream, candidate) || (end - start > 1 && stream.isCapital(end - 1))) return 'capital'
  return capitalisesNames && !stream.isCapital(start) ? 'lower' : 'silent'
}

export function wordingOf(survey: Survey, candidate: Candidate): string[] {
  return [...new Set(['bias', ...grammarOf(survey, candidate), ...wordsAround(survey, candidate)])]
}

function grammarOf(survey: Survey, candidate: Candidate): string[] {
  const { stream, table } = survey
  const { name, frame, form, guess, inflection, kind, who, start, end, around, declared } = candidate
  const { verb, subject, mood } = frame
  const voice = `${table.role(stream.speaker(start))} ${who.kind}`
  const sort = sortOf(candidate)
  const stance = mood === 'request' ? 'requested' : declared ? 'declared' : 'mentioned'
  const { before, after } = neighboursOf(survey.firmBySpell.get(name.spell) ?? [], candidate, 1)
  const gap = (words: number): number => Math.min(6, Math.round(Math.log(1 + words) / Math.log(4)))
  const features = [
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
    `sort:${sort}`,
    `sort and verb:${sort} ${verb}`,
    `sort and case:${sort} ${caseOf(survey, candidate)}`,
    `sort and stance:${sort} ${stance}`,
    `determiner:${frame.determiner} ${verb}`,
    `form:${form} ${name.nickname ? 'nickname' : 'full'} ${sort}`,
    `inflection:${inflection} ${sort}`,
    `ending:${around.ending} ${stance}`,
    `kind:${kind} ${stance}`,
    `kind and verb:${kind} ${verb}`,
    `kind and determiner:${kind} ${frame.determiner}`,
    `named elsewhere:${before.length + after.length > 0} ${sort}`,
    `last named:${before[0] ? gap(start - before[0].end) : 'never'} ${stance}`,
    `next named:${after[0] ? gap(after[0].start - end) : 'never'} ${stance}`,
  ]
  if (guess)
    features.push(`closeness:${form} ${Math.round(guess.closeness * 14)}`, `sign:${guess.sign} ${sort}`)
  if (QUALIFIED.has(around.tail[0] ?? '')) features.push('qualifies a noun')
  if (PREDICATES.has(around.tail[0] ?? '')) features.push('subject of its sentence')
  if (stream.opens(start)) features.push(`opens:${sort}`)
  if (frame.joined) features.push(`joined:${subject} ${verb}`)
  if (!candidate.distinct && !guess && verb !== 'cast')
    features.push(`everyday:${name.letters}`, `everyday:${name.letters} ${verb}`)
  if (stream.has(start, Mark.quoted)) features.push('quoted')
  if (frame.lead.length === 0 && around.tail.length === 0) features.push(`alone:${sort} ${around.ending}`)
  for (const [place, cues] of Object.entries(around.cues)) {
    for (const cue of cues) features.push(`${place} cue:${cue}`, `${place} cue:${cue} ${stance}`)
  }
  const answer = ANSWERS.get(around.reply[0] ?? '')
  if (answer) features.push(`answer:${answer} ${stance}`)
  return features
}

function wordsAround({ stream, table, vocabulary }: Survey, candidate: Candidate): string[] {
  const { frame, around, start, end, firm } = candidate
  const general = (word: string): string => {
    if (ORDINALS.has(word) || word < 'a') return '#'
    if (vocabulary.rank(word) < KNOWN_WORDS) return word
    return table.isPerson(word) ? '@' : '_'
  }
  const at = (position: number): string => general(stream.word(position))
  const lead = frame.lead.slice(-8).map(at)
  const tail = around.tail.slice(0, 8).map(general)
  const before = ['^', ...lead]
  const after = [...tail, around.ending === 'question' ? '?' : '$']
  const features: string[] = []
  const addEach = (family: string, words: string[]): void => {
    for (const word of words) features.push(`${family}=${word}`)
  }
  for (let length = 1; length <= 3; length++) {
    if (length <= before.length) features.push(`before=${before.slice(-length).join(' ')}`)
    if (length <= after.length) features.push(`after=${after.slice(0, length).join(' ')}`)
  }
  features.push(`between=${before.at(-1)} ${after[0]}`)
  if (!firm) features.push(`unsure after=${after[0]}`, `unsure before=${before.at(-1)}`)
  addEach('lead', lead)
  addEach('tail', tail)
  addEach('lead pair', pairsOf(before))
  addEach('tail pair', pairsOf(after))
  addEach('earlier', ownWords(stream, frame.lead.at(-8) ?? frame.lead[0] ?? start, -1, 10).map(at))
  addEach(
    'later',
    ownWords(stream, end - 1, 1, tail.length + 14)
      .slice(tail.length)
      .map(at),
  )
  const reply = around.reply.slice(0, 20).map(general)
  features.push(`reply opens=${reply[0] ?? '$'}`, `reply opens=${reply.slice(0, 2).join(' ') || '$'}`)
  addEach('reply', reply)
  return features
}

function pairsOf(words: string[]): string[] {
  return words.slice(1).map((word, index) => `${words[index]} ${word}`)
}
