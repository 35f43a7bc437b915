import {
  CAST_WORDS,
  DETERMINERS,
  FILLERS,
  FUNCTION_WORDS,
  MISHEARD_CAST,
  ORDINALS,
  wordClasses,
  wordSet,
} from './lexicon'
import { sentenceBefore } from './speech'
import { Mark, type SourceWords } from './words'

/** `name` is the name itself used as a verb; `other` is a word that says nothing of casting. */
type Verb =
  'cast' | 'use' | 'hurl' | 'do' | 'keep' | 'own' | 'mind' | 'be' | 'with' | 'name' | 'other' | 'none'
type Subject = 'i' | 'we' | 'you' | 'third' | 'none'
export type Mood =
  | 'plain'
  | 'intent'
  | 'wish'
  | 'proposal'
  | 'request'
  | 'able'
  | 'obliged'
  | 'query'
  | 'supposed'
  | 'past'
  | 'negated'

/** The grammar of the words that lead up to a name: who does what with it, and how surely. */
export interface Frame {
  verb: Verb
  subject: Subject
  mood: Mood
  /** The word before the name and its adjectives, as in "my" or "another"; empty if none. */
  determiner: string
  /** The subject stands in an earlier clause: "I step back and cast". */
  joined: boolean
  /** The positions of the sentence's words before the name, without fillers. */
  lead: number[]
  /** Where in `lead` the verb stands, or would stand. */
  verbIndex: number
  /** Where in `lead` the subject's last word stands, or would stand. */
  subjectIndex: number
}

const VERBS = wordClasses({
  use: 'use uses using used burn burns spend spends expend activate activates invoke invokes trigger',
  hurl: `throw throws throwing threw fire fires firing shoot shoots shooting launch launches hurl hurls send sends
    unleash unleashes release releases blast blasts toss lob sling pop pops put puts putting place places lay slap
    stack add set sets setting summon summons summoning conjure conjures create creates call calls channel drop
    drops dropping sing whisper twin quicken pump dump hit tack tacking loose releasing placing adding launching hurling
    chuck chucks chucking fling flings unleashing popping laying tossing`,
  do: 'do doing did done try tries trying make makes making give gives giving attempt attempts attempting start starting perform',
  keep: `move moves moving keep keeps keeping maintain maintaining hold holding lose lost end ends dismiss
    concentrating swing bring dispel cancel leave dissipate`,
  own: `have has had get got know knows prepare prepared preparing learn learned learning take took taking need needs
    brought pick picked picking swap swapped swapping trade switch choose chose buy copy`,
  mind: 'love hate miss forget remember about eat waste wasted save saving recognize recognise',
  be: 'is was am are be does',
  with: 'with',
})
const PARTICLES = wordSet('up out off down on him her them it you us me myself everyone everybody')
const MODIFIERS =
  wordSet(`spell cantrip called level ritual little big nice good old more last new twinned quickened
  at as for bonus action reaction like then again higher`)
const ARTICLES = wordSet('a an my another')
const CONTAINERS = wordSet(
  'wand scroll ring staff bit round rounds blast blasts burst bursts beam beams bolts shot shots charge charges',
)
const BLOWS = wordSet('hit hits hitting smack attack attacks zap blast shoot heal nail go going follow')
const BEFORE_A_VERB = wordSet(
  'i we you he she they it us me will to and can could should would might not probably maybe still always well all',
)
const AUXILIARIES =
  wordSet(`will shall am is are s was were be been being going to want wants wanted would like
  love can could should might may must not never do does did have has had try tries trying tried attempt attempts
  attempting need needs able about and then probably maybe still already only instead first finally again think
  guess let start starts begin begins finish finishes however proceed decide decides forgot meant use uses using burn
  spend take my his her their its a an as for with bonus action reaction turn slot spell level last ritual all`)
const SUBJECTS = wordClasses({ i: 'i me', we: 'we us', you: 'you', third: 'he she they it who' })
const OPENERS = wordClasses({
  request: 'can could may',
  proposal: 'let',
  query: 'should do does did would will am are shall have how why',
  supposed: 'if unless whether suppose supposing say imagine wish until once whenever hypothetically before',
  past: 'remember because since after earlier yesterday when where why glad said thought',
})
const REPORTING = wordSet('remember suppose imagine wish glad said thought')
const CONJUNCTIONS = wordSet('and then to')
const BEFORE_AN_OPTION = wordSet('about of without than considering')
const PRODUCING = /^(bring|turn|whip|break|bust)(s|ing|ping)? (out|on|up)$/
const LEAD_WORDS = 28

function verbOf(word: string): Verb | undefined {
  return CAST_WORDS.has(word) ? 'cast' : VERBS.get(word)
}

/** The words before a name, and their positions. */
interface Lead {
  stream: SourceWords
  positions: number[]
  words: string[]
}

interface Clause extends Pick<Frame, 'subject' | 'subjectIndex' | 'joined'> {
  /** The words between the subject and the verb, such as "am going to". */
  chain: string[]
}

/** `conjugated` says that the name is itself a third person's verb. */
export function readFrame(stream: SourceWords, start: number, conjugated = false): Frame {
  const positions = sentenceBefore(stream, start, LEAD_WORDS).filter((at) => !FILLERS.has(stream.word(at)))
  const words = positions.map((at) => stream.word(at))
  const lead = { stream, positions, words }
  const progressive = stream.word(start).endsWith('ing') || stream.word(start + 1).endsWith('ing')
  const { verb, determiner, verbIndex } = readVerb(lead, progressive)
  if (conjugated && words.length > 0 && !determiner && ['other', 'name'].includes(verb))
    return readNarratedFrame(lead)
  const { subject, subjectIndex, joined, chain } = readClause(lead, verb, verbIndex)
  const opener = readOpener(lead, subject === 'third' ? phraseStart(words, subjectIndex) : subjectIndex)
  // "I thought about casting" and "without using" consider a spell, and don't cast it.
  const weighed = words[verbIndex]?.endsWith('ing') && BEFORE_AN_OPTION.has(words[verbIndex - 1] ?? '')
  const mood = weighed ? 'able' : moodOf(chain, words[verbIndex] ?? '', opener, subject)
  // "Can I get a" asks to cast, where "I get a" only receives.
  const asked = words[verbIndex] === 'get' && (mood === 'request' || mood === 'proposal')
  const bare = verb === 'name' && chain.length === 0 && subject === 'none'
  return {
    verb: asked ? 'do' : bare ? (words.length === 0 ? 'none' : 'other') : verb,
    subject,
    mood,
    determiner,
    joined,
    lead: positions,
    verbIndex,
    subjectIndex,
  }
}

function readNarratedFrame(lead: Lead): Frame {
  const { positions, words } = lead
  const joined = CONJUNCTIONS.has(words.at(-1) ?? '')
  const subjectIndex = words.length - (joined ? 2 : 1)
  const mood = readOpener(lead, phraseStart(words, subjectIndex)) ?? 'plain'
  return {
    verb: 'name',
    subject: 'third',
    mood,
    determiner: '',
    joined,
    lead: positions,
    verbIndex: words.length,
    subjectIndex,
  }
}

function readClause({ stream, positions, words }: Lead, verb: Verb, verbIndex: number): Clause {
  let index = verbIndex - 1
  while (isAuxiliary(words[index] ?? '')) index--
  const chain = words.slice(index + 1, verbIndex)
  const pronoun = SUBJECTS.get(words[index] ?? '')
  // In "I grab you and cast", the pronoun before "and" is an object.
  const joined = index >= 0 && CONJUNCTIONS.has(chain[0] ?? '') && !(chain[0] === 'then' && pronoun)
  const clause = (subject: Subject | undefined, subjectIndex = index): Clause => ({
    subject: subject ?? 'none',
    subjectIndex,
    joined,
    chain,
  })

  const singular = /[^s]s$/.test(words[verbIndex] ?? '') && !['other', 'be', 'name'].includes(verb)
  // "What I'll do is cast" keeps its subject.
  if (singular || ((chain.includes('is') || chain.includes('s')) && pronoun !== 'i')) return clause('third')
  const afterComma = verb === 'cast' && !pronoun && stream.has(positions[index] ?? -1, Mark.pause)
  if (!joined && !afterComma) {
    const noun = !FUNCTION_WORDS.has(words[index] ?? 'a') && (chain[0] === 'will' || chain[0] === 'are')
    return clause(pronoun ?? (noun ? 'third' : undefined))
  }
  const earlier = earlierSubject(words, index)
  if (earlier < 0) return clause(/ (is|s|are) going /.test(words.join(' ')) ? 'third' : undefined)
  for (let at = earlier + 1; at < verbIndex && isAuxiliary(words[at] ?? ''); at++) chain.push(words[at] ?? '')
  return clause(SUBJECTS.get(words[earlier] ?? ''), earlier)
}

function isAuxiliary(word: string): boolean {
  return AUXILIARIES.has(word) || ORDINALS.has(word)
}

/** Goes back over the name's article, adjectives and container: "two quick bursts of", "my wand of". */
function readObject(words: string[]): { index: number; determiner: string } {
  let index = words.length - 1
  let determiner = ''
  for (; index >= 0; index--) {
    const word = words[index] ?? ''
    const isAdjective = (): boolean =>
      determiner === '' &&
      !FUNCTION_WORDS.has(word) &&
      !verbOf(word) &&
      [1, 2].some((n) => ARTICLES.has(words[index - n] ?? ''))
    // In "cast Lemon's Tiny Hut", the owner is the spell's inventor, misheard.
    if (word === 's' && CAST_WORDS.has(words[index - 2] ?? '')) index--
    else if (DETERMINERS.has(word) || word === 's') determiner ||= word
    else if (word === 'of' && CONTAINERS.has(words[index - 1] ?? '')) index--
    else if (!MODIFIERS.has(word) && !ORDINALS.has(word) && !isAdjective()) break
  }
  return { index, determiner }
}

function readVerb(
  { stream, positions, words }: Lead,
  progressive: boolean,
): Pick<Frame, 'verb' | 'determiner' | 'verbIndex'> {
  const { index, determiner } = readObject(words)
  const word = words[index] ?? ''
  const last = words.at(-1) ?? ''
  if (progressive && /^(am|are|is)$/.test(last)) return { verb: 'name', determiner, verbIndex: words.length }
  if (MISHEARD_CAST.has(last) && /^(i|to|will|action)$/.test(words.at(-2) ?? ''))
    return { verb: 'cast', determiner, verbIndex: index }
  if (word === 'with') {
    const blow = words.findLastIndex((each, at) => at < index && at >= index - 5 && BLOWS.has(each))
    if (blow >= 0) return { verb: 'hurl', determiner, verbIndex: blow }
  }
  // "I cast, on the tall one, X": a comma sets the name apart from what came between.
  const cast = words.findLastIndex((each) => CAST_WORDS.has(each))
  const apart = cast >= 0 && stream.has(positions.at(-1) ?? -1, Mark.pause) && words.length - cast <= 8
  if (apart && FUNCTION_WORDS.has(words[cast + 1] ?? '')) return { verb: 'cast', determiner, verbIndex: cast }
  if (PRODUCING.test(`${words[index - 1]} ${word}`)) return { verb: 'hurl', determiner, verbIndex: index - 1 }
  for (const at of PARTICLES.has(word) ? [index, index - 1] : [index]) {
    const verb = verbOf(words[at] ?? '')
    const fromItem = words.slice(index + 1).some((each) => /^(wand|scroll)$/.test(each))
    if (fromItem && /^(take|pull|whip|read|grab)$/.test(words[at] ?? ''))
      return { verb: 'use', determiner, verbIndex: at }
    if (verb && (at === index || verb !== 'be')) return { verb, determiner, verbIndex: at }
  }
  // "I'll bonus action Healing Word" has no other verb, though "my" may stand in it.
  const asVerb = /^(action|reaction|then)$/.test(last) || (!determiner && BEFORE_A_VERB.has(word))
  return asVerb
    ? { verb: 'name', determiner: '', verbIndex: words.length }
    : { verb: index < 0 ? 'none' : 'other', determiner, verbIndex: Math.max(0, index) }
}

/** The nearest pronoun that is a subject, or -1. */
function earlierSubject(words: string[], from: number): number {
  for (let at = from; at >= 0; at--) {
    const word = words[at] ?? ''
    if (/^(i|we|he|she|they)$/.test(word)) return at
    if (word === 'you' && (at === 0 || /^(as|and|so|then|if|can|okay|right)$/.test(words[at - 1] ?? '')))
      return at
  }
  return -1
}

function phraseStart(words: string[], last: number): number {
  if (SUBJECTS.has(words[last] ?? '')) return last
  return [last - 1, last - 2].find((at) => DETERMINERS.has(words[at] ?? '')) ?? last
}

/** What the word before the subject makes of the clause: "can I", "if I", "remember I". */
function readOpener({ stream, positions, words }: Lead, subject: number): Mood | undefined {
  const reported = words[subject - 1] === 'that' && REPORTING.has(words[subject - 2] ?? '')
  const index = reported ? subject - 2 : subject - 1
  const at = positions[index]
  const word = words[index] ?? ''
  const opener = OPENERS.get(word)
  if (at === undefined || !opener || word === 'remember') return opener
  // Across a comma or the end of a line, the word more likely closes the clause before: "yes I do, I cast".
  if (stream.has(at, Mark.pause) || stream.unit(at) !== stream.unit(at + 1)) return undefined
  const before = words[index - 1] ?? ''
  const closesAClause = SUBJECTS.has(before) || before === 'will' || before === 'to'
  return closesAClause && !REPORTING.has(word) ? undefined : opener
}

function moodOf(chain: string[], verb: string, opener: Mood | undefined, subject?: Subject): Mood {
  const has = (...words: string[]): boolean => words.some((word) => chain.includes(word))
  if (has('not', 'never', 'forgot')) return 'negated'
  // "It's an action to cast" states a rule.
  if (chain[0] === 'is' && chain.at(-1) === 'to' && !has('going', 'trying', 'attempting')) return 'supposed'
  if (opener === 'supposed' || opener === 'request' || opener === 'query') return opener
  if (has('was', 'were', 'did', 'had', 'been', 'already', 'tried', 'wanted', 'meant')) return 'past'
  if (/^(used|did|done|threw|casted)$/.test(verb)) return 'past'
  if (has('can', 'could', 'might', 'may', 'able', 'maybe')) return 'able'
  if (has('should', 'must', 'need', 'needs')) return 'obliged'
  if (has('want', 'wants', 'like', 'love')) return 'wish'
  if (has('will', 'going', 'shall')) return 'intent'
  if (has('would')) return 'supposed'
  if (has('have', 'has')) return has('to') ? 'obliged' : 'past'
  return opener === 'proposal' && subject === 'i' ? 'intent' : (opener ?? 'plain')
}
