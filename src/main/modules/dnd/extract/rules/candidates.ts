import type { Party } from '../../../../../shared/party'
import type { Unit } from '../../../../../shared/source'
import { attribute, type Attribution } from './casters'
import { type Posting, readPostings } from './chat'
import { CLASS_FEATURES, wordSet } from './lexicon'
import { findMentions, type Mention, type UnknownName } from './mentions'
import { countBelow } from './lists'
import { Table } from './table'
import { Mark, Transcript } from './transcript'
import type { Vocabulary } from './vocabulary'

/** A mention that may be a cast, with whose it would be. */
export interface Candidate extends Mention {
  /** Its place among the source's candidates. */
  order: number
  /** The words can hardly mean anything but the spell: by themselves, by a capital, or by "spell" beside them. */
  distinct: boolean
  who: Attribution
  posting: Posting | null
}

/** All that is known of a source before anything is weighed. */
export interface Reading {
  transcript: Transcript
  table: Table
  candidates: Candidate[]
  unknown: UnknownName[]
  /** Whether this transcript writes spells with capitals, so that a name without them means something. */
  capitalisesNames: boolean
  /** How many casts each caster declares outright. */
  declarations: ReadonlyMap<string | null, number>
  /** How often a blow lands or a turn passes between two words. */
  turnsBetween(start: number, end: number): number
}

const TURN_WORDS = wordSet('turn round damage hits misses miss fails saves initiative')

export function readSource(units: readonly Unit[], vocabulary: Vocabulary, party: Party): Reading {
  const transcript = new Transcript(units)
  const table = new Table(transcript, party)
  const { mentions, unknown } = findMentions(transcript, vocabulary, table)
  const { postings, spoken } = readPostings(transcript, mentions)
  const plausible = withHealingResolved(
    transcript,
    spoken.filter((mention) => postings.has(mention) || isPlausible(transcript, mention)),
  )
  const owners = ownersOf(transcript, table, plausible)
  const candidates = plausible.map((mention, order): Candidate => {
    const posting = postings.get(mention) ?? null
    const who = attribute(
      transcript,
      table,
      posting?.answer ?? mention,
      owners.get(mention.name.spell) ?? null,
    )
    const byMaster = posting !== null && who.kind === 'addressed'
    return {
      ...mention,
      order,
      posting,
      distinct: isDistinct(transcript, mention),
      who: byMaster ? { kind: 'creature', caster: null, character: null, player: null } : who,
    }
  })
  const distinct = plausible.filter(({ name, form }) => !name.everyday && form === 'name')
  const capitalised = distinct.filter(({ start }) => transcript.isCapital(start))
  const declarations = new Map<string | null, number>()
  for (const { who } of candidates.filter(isDeclaration))
    declarations.set(who.caster, (declarations.get(who.caster) ?? 0) + 1)
  const turns = transcript.positionsOf(TURN_WORDS)
  return {
    transcript,
    table,
    candidates,
    unknown,
    declarations,
    capitalisesNames: distinct.length >= 5 && capitalised.length >= distinct.length * 0.7,
    turnsBetween: (start, end) => countBelow(turns, end, Number) - countBelow(turns, start, Number),
  }
}

/** Someone says in so many words that the spell is being cast. */
export function isDeclaration({ frame, distinct }: Candidate): boolean {
  const verb = frame.verb === 'cast' || (distinct && ['use', 'hurl', 'name', 'do'].includes(frame.verb))
  return verb && frame.subject !== 'none' && ['plain', 'intent', 'wish', 'proposal'].includes(frame.mood)
}

/** Whether a name has a capital that the start of a sentence doesn't explain. */
export function standsOut(transcript: Transcript, { start, frame }: Mention): boolean {
  return transcript.isCapital(start) && frame.lead.length > 0
}

function isDistinct(transcript: Transcript, mention: Mention): boolean {
  const { name, start, end, inflection } = mention
  if (!name.everyday) return true
  const called = [start - 1, end].some((at) => /^(spell|cantrip)$/.test(transcript.word(at)))
  return (
    called || (standsOut(transcript, mention) && inflection === '' && !transcript.has(start, Mark.quoted))
  )
}

/** Most everyday words have nothing about them of a spell, and aren't worth weighing. */
function isPlausible(transcript: Transcript, mention: Mention): boolean {
  const { name, frame, form, end, inflection } = mention
  if (form !== 'name' || !name.everyday) return true
  if (inflection === 'ed' || CLASS_FEATURES.test(transcript.words(mention.start, end + 3).join(' ')))
    return false
  if (frame.verb === 'cast' || isDistinct(transcript, mention)) return true
  if (frame.verb === 'use') return true
  if (
    !name.common &&
    inflection === '' &&
    !transcript.has(mention.start, Mark.quoted) &&
    frame.determiner !== 'the'
  )
    return true
  if (
    transcript.startOf(transcript.unit(end - 1) + 1) === end &&
    transcript.startOf(transcript.unit(mention.start)) === mention.start
  )
    return true
  if (frame.verb === 'none') return frame.determiner === '' && transcript.has(end - 1, Mark.stop | Mark.pause)
  if (frame.verb === 'name') return frame.subject === 'i' || frame.subject === 'we'
  if (frame.verb === 'hurl' || frame.verb === 'do') return frame.subject !== 'you'
  return frame.determiner === 'my' && (frame.verb === 'be' || frame.verb === 'with')
}

/** "I heal her" is seldom Heal. It stands for the healing spell that the speaker last named, or will name. */
function withHealingResolved(transcript: Transcript, mentions: Mention[]): Mention[] {
  const heals = ({ name }: Mention): boolean => name.spell === 'Cure Wounds' || name.spell === 'Healing Word'
  const usual = new Map(
    mentions
      .filter(heals)
      .reverse()
      .map(({ start, name }) => [transcript.speaker(start), name]),
  )
  return mentions.map((mention) => {
    const speaker = transcript.speaker(mention.start)
    if (heals(mention)) usual.set(speaker, mention.name)
    const loose =
      mention.name.spell === 'Heal' && mention.frame.verb === 'name' && !isDistinct(transcript, mention)
    const name = loose && usual.get(speaker)
    return name
      ? { ...mention, form: 'part', name: { ...name, letters: 'heal', everyday: true, common: true } }
      : mention
  })
}

/** For each spell, the player who most often speaks of it as their own. */
function ownersOf(transcript: Transcript, table: Table, mentions: Mention[]): Map<string, string> {
  const claims = new Map<string, number>()
  const owners = new Map<string, string>()
  for (const { start, name, frame } of mentions) {
    const speaker = transcript.speaker(start)
    if (speaker === null || table.role(speaker) !== 'player' || frame.subject === 'you') continue
    if (name.everyday && frame.verb !== 'cast' && frame.verb !== 'use') continue
    const claim = (claims.get(`${name.spell}\n${speaker}`) ?? 0) + (frame.subject === 'i' ? 3 : 1)
    claims.set(`${name.spell}\n${speaker}`, claim)
    if (claim >= (claims.get(`${name.spell}\n${owners.get(name.spell)}`) ?? 0))
      owners.set(name.spell, speaker)
  }
  return owners
}
