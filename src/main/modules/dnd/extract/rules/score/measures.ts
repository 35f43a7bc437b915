import { pronounce, soundLikeness } from '../../../../../../shared/text/sounds'
import { spellingLikeness } from '../../../../../../shared/text/likeness'
import { type Candidate, neighboursOf, type Survey } from '../candidates'
import { onClassList } from '../candidates/casters'
import { countBefore, placesOf } from '../text/cues'
import { FUNCTION_WORDS } from '../text/lexicon'
import { Mark } from '../text/words'
import { isPlain, objectionTo } from './rulings'
import { caseOf } from './wording'

/** The numbers that the trees ask about, by name. One that is left out is 0. */
export class Measures extends Map<string, number> {
  put(name: string, value: number | boolean): void {
    if (value) this.set(name, Number(value))
  }

  /** Turns a distance into a score that is higher for nearer things, and 0 for absent or distant ones. */
  putNearness(name: string, words: number | undefined, reach: number): void {
    if (words !== undefined) this.put(name, Math.max(0, reach - words))
  }
}

const CUE_REACH = 200
const NAME_REACH = 20_000
const NEIGHBOURS = 30
const ROLL_REACH = 120
const SAVES = new Map(
  Object.entries({
    str: 'strength',
    dex: 'dexterity dex',
    con: 'constitution con',
    int: 'intelligence int',
    wis: 'wisdom wis',
    cha: 'charisma',
  }).flatMap(([ability, words]) => words.split(' ').map((word) => [word, ability])),
)
const DAMAGE = /^(acid|cold|fire|force|lightning|necrotic|poison|psychic|radiant|thunder)$/
const DURATIONS = ['instant', 'round', 'minutes', 'hours', 'longer']

export function measuresOf(survey: Survey, candidate: Candidate): Measures {
  const measures = new Measures()
  for (const add of [
    addName,
    addGuess,
    addGrammar,
    addFloor,
    addCues,
    addFacts,
    addMentions,
    addOtherSpells,
    addRepertoire,
  ])
    add(measures, survey, candidate)
  return measures
}

/** How the name was said, and how ordinary its words are. */
function addName(measures: Measures, survey: Survey, candidate: Candidate): void {
  const { stream, vocabulary } = survey
  const { name, form, start, end, inflection } = candidate
  const heard = heardWords(survey, candidate)
  const ranks = heard.map(vocabulary.rank)
  measures.put(`form ${form}`, true)
  measures.put(`case ${caseOf(survey, candidate)}`, true)
  measures.put(`inflection ${inflection}`, true)
  measures.put('nickname', name.nickname)
  measures.put('everyday', name.everyday)
  measures.put('distinct', candidate.distinct)
  measures.put('firm', candidate.firm)
  measures.put('words heard', heard.length)
  measures.put('rarest word', Math.max(...ranks))
  measures.put('commonest word', Math.min(...ranks))
  if (!candidate.firm) measures.put('uses of the words', placesOf(stream, heard).length)
  measures.put('pause after', stream.has(end - 1, Mark.stop | Mark.pause))
  measures.put('pause before', stream.opens(start) || stream.has(start - 1, Mark.pause))
  const runsOn =
    !stream.opens(end) && !stream.has(end - 1, Mark.pause) && !FUNCTION_WORDS.has(stream.word(end))
  measures.put('rank of next word', runsOn && vocabulary.rank(stream.word(end)))
  measures.put('capital after', runsOn && stream.isCapital(end))
}

function heardWords({ stream }: Survey, { start, end }: Candidate): string[] {
  return stream.words(start, end).filter((_, n) => stream.speaker(start + n) === stream.speaker(start))
}

/** How like the name the words are, where they aren't spelt as it. */
function addGuess(measures: Measures, survey: Survey, candidate: Candidate): void {
  const { guess, name, form } = candidate
  measures.put('closeness', guess?.closeness ?? 1)
  if (!guess) return
  measures.put(`sign ${guess.sign}`, true)
  measures.put('telling', guess.isTelling ?? false)
  measures.put('another name', guess.isOtherName ?? false)
  if (form !== 'misheard') return
  const heard = heardWords(survey, candidate)
  const letters = heard.join('')
  const strange = heard.filter((word) => !name.words.includes(word))
  const lost = name.words.filter((word) => !heard.includes(word))
  const soundOf = (words: string[]): string => words.map(pronounce).join('')
  measures.put('spelling', spellingLikeness(letters, name.letters))
  measures.put('letters', name.letters.length)
  measures.put('words in common', heard.length - strange.length)
  measures.put('closeness of the rest', soundLikeness(soundOf(strange), soundOf(lost)))
  measures.put('rank of the rest', Math.max(0, ...strange.map(survey.vocabulary.rank)))
  measures.put('same first sound', soundOf(heard)[0] === soundOf(name.words)[0])
  measures.put(
    'a person',
    heard.some((word) => survey.table.isPerson(word)),
  )
  measures.put('small words', heard.filter((word) => FUNCTION_WORDS.has(word)).length)
}

function addGrammar(measures: Measures, survey: Survey, candidate: Candidate): void {
  const { frame, around, start, declared, who } = candidate
  measures.put(`verb ${frame.verb}`, true)
  measures.put(`subject ${frame.subject}`, true)
  measures.put(`mood ${frame.mood}`, true)
  measures.put(`determiner ${frame.determiner}`, true)
  measures.put(`ending ${around.ending}`, true)
  measures.put(`caster ${who.kind}`, true)
  measures.put(`objection ${objectionTo(survey, candidate)}`, true)
  measures.put('plain', isPlain(survey, candidate))
  measures.put('declared', declared)
  measures.put('joined', frame.joined)
  measures.put('lead', frame.lead.length)
  measures.put('tail', around.tail.length)
  measures.put('quoted', survey.stream.has(start, Mark.quoted))
  measures.put('aside', survey.stream.has(start, Mark.aside))
  for (const place of ['lead', 'tail', 'sequel', 'reply'] as const) {
    for (const cue of around.cues[place]) measures.put(`${place} ${cue}`, true)
  }
}

/** Who has the floor, and where in the session it is. */
function addFloor(
  measures: Measures,
  { stream, table }: Survey,
  { start, end, who, around }: Candidate,
): void {
  const speaker = stream.speaker(start)
  const role = table.role(speaker)
  measures.put(`role ${role}`, true)
  measures.put('words before', Math.min(start, 5000))
  measures.put('words after', Math.min(stream.length - end, 2000))
  if (role === 'unknown') return
  let [first, last] = [start, end]
  while (start - first < 150 && first > 0 && stream.speaker(first - 1) === speaker) first--
  while (last - end < 150 && last < stream.length && stream.speaker(last) === speaker) last++
  measures.put('own words before', start - first)
  measures.put('own words after', last - end)
  measures.put('follows the master', table.role(stream.speaker(first - 1)) === 'master')
  measures.put('answered by the master', table.role(stream.speaker(last)) === 'master')
  measures.putNearness('reply', around.replyAt < 0 ? undefined : around.replyAt - end, 61)
  const shareOf = (from: number, to: number, fits: (other: string | null) => boolean): number => {
    let count = 0
    for (let at = Math.max(0, from); at < Math.min(to, stream.length); at++)
      if (fits(stream.speaker(at))) count++
    return count
  }
  measures.put(
    'own share before',
    shareOf(start - 100, start, (other) => other === speaker),
  )
  measures.put(
    'own share after',
    shareOf(end, end + 100, (other) => other === speaker),
  )
  measures.put(
    "master's share after",
    shareOf(end, end + 100, (other) => table.role(other) === 'master'),
  )
  const called = (word: string): boolean =>
    table.playerCalled(word) === speaker || table.named([word])?.name === who.caster
  measures.put('called by name', stream.words(first - 30, first).some(called))
}

function addCues(measures: Measures, { cues }: Survey, { start, end }: Candidate): void {
  for (const [cue, places] of cues) {
    const [last, next] = [places[countBefore(places, start) - 1], places[countBefore(places, end)]]
    measures.putNearness(`${cue} before`, last === undefined ? last : start - last, CUE_REACH)
    measures.putNearness(`${cue} after`, next === undefined ? next : next - end, CUE_REACH)
  }
  for (const cue of ['damage', 'roll', 'hedge', 'casting', 'stock'] as const) {
    const places = cues.get(cue) ?? []
    measures.put(`${cue} around`, countBefore(places, end + 300) - countBefore(places, start - 300))
  }
}

/** What sort of spell it is, and whether the rolls and the damage around it are the ones that it calls for. */
function addFacts(
  measures: Measures,
  { stream }: Survey,
  { facts, kind, who, start, end, name }: Candidate,
): void {
  measures.put(`kind ${kind}`, true)
  const later = stream.words(end, end + ROLL_REACH)
  const echo = later.findIndex((word) => word.length > 3 && name.words.includes(word))
  measures.putNearness('a word of the name after', echo < 0 ? undefined : echo, ROLL_REACH)
  const { level, time, concentration = false, lasts, ritual = false, roll, damage, classes } = facts ?? {}
  if (level !== undefined) measures.put('level', level + 1)
  if (time) measures.put(`time ${time}`, true)
  measures.put('concentration', concentration)
  // Homebrew has none of the other facts.
  if (!lasts || !roll || !damage || !classes) return
  measures.put('lasts', DURATIONS.indexOf(lasts) + 1)
  measures.put('ritual', ritual)
  measures.put('harms', damage.length > 0)
  measures.put('classes', classes.length)
  const sort = roll === 'none' || roll === 'attack' ? roll : roll === 'heal' ? 'healing' : 'save'
  measures.put(`roll ${sort}`, true)
  measures.put('its roll after', measures.get(`${sort} after`) ?? 0)
  measures.put('its roll before', measures.get(`${sort} before`) ?? 0)
  measures.put('off the class list', onClassList(facts, who.character) === false)
  const earlier = stream.words(start - ROLL_REACH / 3, start).reverse()
  for (const [side, words] of [
    ['after', later],
    ['before', earlier],
  ] as const) {
    const nearest = (what: string, fits: (word: string) => boolean): void => {
      const found = words.findIndex(fits)
      measures.putNearness(`${what} ${side}`, found < 0 ? undefined : found, ROLL_REACH)
    }
    nearest('its save', (word) => SAVES.get(word) === roll)
    nearest('another save', (word) => SAVES.has(word) && SAVES.get(word) !== roll)
    nearest('its damage', (word) => damage.includes(word))
    nearest('other damage', (word) => DAMAGE.test(word) && !damage.includes(word))
  }
}

/** Who else speaks of the spell, and when. */
function addMentions(measures: Measures, { stream, table, firmBySpell }: Survey, candidate: Candidate): void {
  const { start, end, name, turns } = candidate
  const isOwn = (other: Candidate): boolean => stream.speaker(other.start) === stream.speaker(start)
  const sides = neighboursOf(firmBySpell.get(name.spell) ?? [], candidate, NEIGHBOURS)
  for (const [side, others] of Object.entries(sides)) {
    const nearest = (what: string, fits: (other: Candidate) => boolean): void => {
      const other = others.find(fits)
      measures.putNearness(
        `${what} ${side}`,
        other && Math.max(other.start - end, start - other.end),
        NAME_REACH,
      )
    }
    nearest('named', () => true)
    nearest('declared', ({ declared }) => declared)
    nearest('named by the speaker', isOwn)
    nearest('declared by the speaker', (other) => other.declared && isOwn(other))
    nearest(
      'named by the master',
      (other) => !isOwn(other) && table.role(stream.speaker(other.start)) === 'master',
    )
    nearest('recalled', ({ frame }) => frame.mood === 'past')
    nearest('denied', ({ frame }) => frame.mood === 'negated')
    measures.put(`times named ${side}`, others.length)
    if (others[0]) measures.put(`turns from the name ${side}`, 1 + Math.abs(others[0].turns - turns))
  }
  const all = [...sides.before, ...sides.after]
  measures.put('times spelt', all.filter(({ guess }) => !guess).length)
  measures.put('times named by the speaker', all.filter(isOwn).length)
  measures.put('times declared by others', all.filter((other) => other.declared && !isOwn(other)).length)
}

/** Other spells that are named just before or after: a list, a choice, or a change of mind. */
function addOtherSpells(measures: Measures, { stream, firm }: Survey, candidate: Candidate): void {
  const { start, end, name } = candidate
  const isOwn = (other: Candidate): boolean => stream.speaker(other.start) === stream.speaker(start)
  const sides = neighboursOf(firm, candidate, NEIGHBOURS)
  for (const [side, all] of Object.entries(sides)) {
    const others = all.filter((other) => other.name.spell !== name.spell)
    const apart = (other?: Candidate): number | undefined =>
      other && Math.max(other.start - end, start - other.end)
    measures.putNearness(`another spell ${side}`, apart(others[0]), 500)
    measures.putNearness(`another of the speaker's ${side}`, apart(others.find(isOwn)), 500)
    measures.putNearness(
      `another declared ${side}`,
      apart(others.find((other) => other.declared && isOwn(other))),
      500,
    )
    measures.put(`spells around ${side}`, others.filter((other) => (apart(other) ?? 0) < 150).length)
  }
}

/** Whether the spell suits the level of what else is declared, and the classes of the speaker's other spells. */
function addRepertoire(measures: Measures, { stream, firm }: Survey, candidate: Candidate): void {
  const { name, facts, start } = candidate
  if (facts?.level === undefined) return
  const { before, after } = neighboursOf(firm, candidate, 2 * NEIGHBOURS)
  const others = [...before, ...after].filter((other) => other.declared && other.name.spell !== name.spell)
  const levels = others.flatMap((other) => other.facts?.level ?? []).sort((a, b) => b - a)
  // The second highest, so that one creature's spell doesn't set the level.
  if (levels.length >= 4) measures.put('above the level', facts.level - (levels[1] ?? 0) + 10)
  if (!facts.classes) return
  const own = others.filter((other) => stream.speaker(other.start) === stream.speaker(start))
  const fits = facts.classes.map((each) => own.filter((other) => other.facts?.classes?.includes(each)).length)
  if (own.length >= 2) measures.put('suits the speaker', 1 + Math.max(0, ...fits) / own.length)
}
