import type { Character } from '../../../../../../shared/contracts/party'
import type { SpellFacts } from '../../../catalog'
import type { Frame } from '../text/frame'
import { DETERMINERS, FUNCTION_WORDS, PREPOSITIONS, wordSet } from '../text/lexicon'
import type { Person, Table } from '../text/table'
import { Mark, type SourceWords, wordsOf } from '../text/words'

/** Who cast the spell, if a mention is a cast. */
export interface Attribution {
  /**
   * `self`: the speaker. `addressed`: the player who is spoken to. `character`: one of the party, by name.
   * `creature`: anyone else who is narrated. `unknown`: nothing tells.
   */
  kind: 'self' | 'addressed' | 'character' | 'creature' | 'unknown'
  caster: string | null
  character: Character | null
  /** The label of the player whose cast it is, where that isn't told by a name. */
  player: string | null
  /** The caster's name as it was said, where one was. */
  heard?: string
}

const NOBODY = { caster: null, character: null, player: null }
export const SOME_CREATURE: Attribution = { kind: 'creature', ...NOBODY }
const ABSENTEE_REACH = 400
const SRD_CLASSES = wordSet(
  'barbarian bard cleric druid fighter monk paladin ranger rogue sorcerer warlock wizard',
)
const SUBJECT_REACH = 70
const ARTICLES = wordSet('the a an one another this that')
const SPELLCASTERS =
  wordSet(`acolyte archmage bard caster cleric cultist demon devil dragon druid enchanter fanatic
  hag leader lich mage necromancer priest priestess shaman sorcerer sorceress vampire warlock witch wizard woman man`)
const NOT_NOUNS = wordSet('going also suddenly instead still however meanwhile finally alright turn round')

/** `owner` is the player who speaks most of the spell, if anyone does. */
export function attribute(
  stream: SourceWords,
  table: Table,
  { start, frame }: { start: number; frame: Frame },
  facts: SpellFacts | null,
  owner: string | null,
): Attribution {
  const speaker = stream.speaker(start)
  const role = table.role(speaker)
  const ofPlayer = (kind: Attribution['kind'], player: string): Attribution => ({
    kind,
    caster: table.casterFor(player),
    character: table.characterOf(player),
    player,
  })

  const suits = (character: Character | null): boolean => onClassList(facts, character) !== false
  const acts = !['own', 'mind', 'be', 'other', 'none', 'with', 'keep'].includes(frame.verb)
  if (frame.subject === 'third' && acts) {
    const subject =
      narratedSubject(stream, table, frame, start) ?? absentCharacterMeant(stream, table, start, suits)
    if (subject)
      return { kind: subject.character ? 'character' : 'creature', ...NOBODY, ...casterFieldsOf(subject) }
    // A player's "she casts", or an emote's bare "casts", is their own character.
    if (role !== 'player' || speaker === null) return SOME_CREATURE
  }
  if (speaker === null) return { kind: 'unknown', ...NOBODY }
  if (role === 'unknown') return ofPlayer('unknown', speaker)
  if (role === 'player') {
    // Whoever runs an absent player's character says "we", or names a spell that their own can't cast.
    const standsIn = acts && (frame.subject === 'we' || !suits(table.characterOf(speaker)))
    const absent =
      standsIn && absentCharacterMeant(stream, table, start, (each) => onClassList(facts, each) === true)
    if (absent) return { kind: 'character', ...NOBODY, ...casterFieldsOf(absent) }
    if (frame.subject === 'i' || owner === speaker) return ofPlayer('self', speaker)
    const foreign = frame.subject === 'you' || !suits(table.characterOf(speaker))
    const other =
      owner ??
      nearbyPlayers(stream, table, start).find((each) => each !== speaker && suits(table.characterOf(each)))
    return foreign && other !== undefined && frame.subject !== 'third'
      ? ofPlayer('addressed', other)
      : ofPlayer('self', speaker)
  }
  if (frame.subject === 'i' && frame.verb === 'cast') return SOME_CREATURE
  // "Ilse, you cast"
  const vocative = frame.lead[frame.subjectIndex - 1] ?? -1
  const called = frame.subject === 'you' && table.playerCalled(stream.word(vocative))
  if (called) return { ...ofPlayer('addressed', called), heard: nameAt(stream, vocative, vocative) }
  const nearby = nearbyPlayers(stream, table, start)
  const likeliest = nearby.find((player) => suits(table.characterOf(player))) ?? nearby[0]
  const addressed = owner !== null && (nearby.includes(owner) || frame.subject !== 'you') ? owner : likeliest
  return addressed === undefined ? { kind: 'unknown', ...NOBODY } : ofPlayer('addressed', addressed)
}

/** `name` is null for words that may be no name. They are kept as heard, since a glossary may know them. */
type NamedPerson = Omit<Person, 'name'> & { name: string | null; heard: string }

function casterFieldsOf({
  name,
  character,
  heard,
}: NamedPerson): Pick<Attribution, 'caster' | 'character' | 'heard'> {
  return { caster: name, character, heard }
}

function nameAt(stream: SourceWords, first: number, last: number): string {
  return stream.written(first, last + 1).replace(/['’](s|ll)$/, '')
}

/** Null where the spell's classes or the character's aren't known. */
export function onClassList(known: SpellFacts | null, character: Character | null): boolean | null {
  const listed = known?.classes
  if (!listed || !character?.classes.some((each) => SRD_CLASSES.has(each.toLowerCase()))) return null
  return character.classes.some((each) => listed.includes(each.toLowerCase()))
}

/** The likeliest to be spoken to first: who spoke last, then who answers, then who spoke before. */
function nearbyPlayers(stream: SourceWords, table: Table, at: number): string[] {
  return [-1, 1, -2, -3, 2, -4, -5, -6].flatMap((offset) => {
    const speaker = stream.units[stream.unit(at) + offset]?.speaker ?? null
    return speaker !== null && table.role(speaker) === 'player' ? [speaker] : []
  })
}

/** "She casts", soon after the name of a character whose player is away. */
function absentCharacterMeant(
  stream: SourceWords,
  table: Table,
  start: number,
  suits: (character: Character) => boolean,
): NamedPerson | null {
  for (let at = start; at > start - ABSENTEE_REACH; at--) {
    const person = table.named([stream.word(at)])
    if (person?.character && table.isAbsent(person.character) && suits(person.character))
      return { ...person, heard: nameAt(stream, at, at) }
  }
  return null
}

/** Who "casts": the words before the verb, or for a pronoun or a joined clause the subject before that. */
function narratedSubject(stream: SourceWords, table: Table, frame: Frame, start: number): NamedPerson | null {
  const last = frame.lead[frame.subjectIndex]
  if (last === undefined) return null
  const found = frame.joined ? null : phraseEndingAt(stream, table, last, true)
  // "…at the moment, is going to cast": after a comma, only a name is the subject.
  if (found && (!stream.has(last, Mark.pause) || stream.isCapital(last))) return found
  const first = frame.lead[0] ?? last
  for (let at = last; at >= Math.max(0, start - SUBJECT_REACH); at--) {
    if (stream.speaker(at) !== stream.speaker(start)) break
    if (stream.has(at, Mark.quoted)) continue
    const acts = !stream.has(at, Mark.stop) && isFiniteVerb(stream, at + 1)
    // "And now Morvane. She casts": a creature whom the party file names needs no verb.
    if (!acts && (at >= first || table.named([stream.word(at)])?.character !== null)) continue
    const subject = phraseEndingAt(stream, table, at, false)
    if (!subject) continue
    // The subject of an earlier sentence may be a door or a storm, unless it is known to be someone.
    const isSomeone = table.named(wordsOf(subject.heard)) ?? SPELLCASTERS.has(stream.word(at))
    return at >= first || isSomeone ? subject : null
  }
  return null
}

function isFiniteVerb(stream: SourceWords, at: number): boolean {
  const word = stream.word(at)
  if (word === 's') return stream.word(at + 1) === 'going' || stream.word(at + 1) === 'turn'
  return /^(is|will|who|has)$/.test(word) || (/[^su]s$/.test(word) && !FUNCTION_WORDS.has(word))
}

/** A name, or a phrase such as "the old priest", unless it is the object of something. */
function phraseEndingAt(
  stream: SourceWords,
  table: Table,
  last: number,
  beforeVerb: boolean,
): NamedPerson | null {
  const isNoun = (at: number): boolean => {
    const word = stream.word(at)
    return word !== '' && !FUNCTION_WORDS.has(word) && !NOT_NOUNS.has(word)
  }
  const continues = (at: number): boolean =>
    !stream.has(at, Mark.stop | Mark.pause) && stream.speaker(at) === stream.speaker(last)
  const isObject = (first: number): boolean =>
    !beforeVerb &&
    continues(first - 1) &&
    PREPOSITIONS.has(stream.word(first - 1)) &&
    stream.word(first - 1) !== 'as'

  for (let first = last - 3; first <= last; first++) {
    const person = table.named(stream.words(first, last + 1))
    if (person) return isObject(first) ? null : { ...person, heard: nameAt(stream, first, last) }
  }
  if (!isNoun(last)) return null
  let first = last
  while (last - first < 2 && isNoun(first - 1) && continues(first - 1)) first--
  const describe = (from: number): NamedPerson => ({
    name: nameAt(stream, from, last),
    heard: nameAt(stream, from, last),
    character: null,
  })
  if (continues(first - 1) && DETERMINERS.has(stream.word(first - 1))) {
    const owned = !ARTICLES.has(stream.word(first - 1))
    const holdsVerb = first < last && isFiniteVerb(stream, first + 1)
    return !beforeVerb && (owned || holdsVerb || isObject(first - 1)) ? null : describe(first)
  }
  const isDoubtful = (from: number): boolean =>
    stream.words(from, last + 1).every((word) => table.isOrdinary(word) && !SPELLCASTERS.has(word))
  const doubted = { ...describe(first), name: null }
  if (!stream.isCapital(last))
    return !beforeVerb ? null : isDoubtful(last) ? doubted : { ...doubted, name: describe(last).name }
  while (!stream.isCapital(first)) first++
  // A capital doesn't show a person's name if it opens a sentence, or if the word is a spell.
  const isName = !isDoubtful(first) || (first < last && !stream.opens(first))
  return isObject(first) ? null : isName ? describe(first) : beforeVerb ? doubted : null
}
