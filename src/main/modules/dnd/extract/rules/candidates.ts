import type { Party } from '../../../../../shared/party'
import type { Unit } from '../../../../../shared/source'
import { srdSpell } from '../../catalog/srd'
import { attribute, type Attribution, SOME_CREATURE } from './casters'
import { type Posting, readPostings } from './chat'
import type { Frame } from './frame'
import { CLASS_FEATURES, REACTIONS, WIELDED, wordSet } from './lexicon'
import { findMentions } from './mentions'
import type { Mention, UnknownName } from './spans'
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
  /** Someone says in so many words that the spell is being cast. */
  declared: boolean
  /** How long a spell lasts decides what a second mention of it is likely to be. */
  kind: 'wielded' | 'reaction' | 'lasting' | 'cantrip' | 'other'
  /** How often a blow has landed or a turn has passed before it. */
  turns: number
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
}

const TURN_WORDS = wordSet('turn round damage hits misses miss fails saves initiative dies points')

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
  const turns = transcript.positionsOf(TURN_WORDS)
  const candidates = plausible.map((mention, order): Candidate => {
    const posting = postings.get(mention) ?? null
    const who = attribute(
      transcript,
      table,
      posting?.answer ?? mention,
      owners.get(mention.name.spell) ?? null,
    )
    const distinct = isDistinct(transcript, mention)
    return {
      ...mention,
      order,
      distinct,
      declared: isDeclaration(mention.frame, distinct),
      kind: kindOf(mention.name.spell),
      turns: countBelow(turns, mention.start, Number),
      // A game master who posts a card is addressing nobody.
      who: posting && who.kind === 'addressed' ? SOME_CREATURE : who,
      posting,
    }
  })
  const telling = plausible.filter(({ name, form }) => !name.everyday && form === 'name')
  const capitalised = telling.filter(({ start }) => transcript.isCapital(start))
  const capitalisesNames = telling.length >= 5 && capitalised.length >= telling.length * 0.7
  const declarations = new Map<string | null, number>()
  for (const { who, declared } of candidates) {
    if (declared) declarations.set(who.caster, (declarations.get(who.caster) ?? 0) + 1)
  }
  return { transcript, table, candidates, unknown, declarations, capitalisesNames }
}

function isDeclaration({ verb, subject, mood }: Frame, distinct: boolean): boolean {
  const casts = verb === 'cast' || (distinct && ['use', 'hurl', 'name', 'do'].includes(verb))
  return casts && subject !== 'none' && ['plain', 'intent', 'wish', 'proposal'].includes(mood)
}

function kindOf(spell: string): Candidate['kind'] {
  if (WIELDED.has(spell)) return 'wielded'
  if (REACTIONS.has(spell)) return 'reaction'
  const known = srdSpell(spell)
  return known?.concentration ? 'lasting' : known?.level === 0 ? 'cantrip' : 'other'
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
  const { name, form, start, end, inflection } = mention
  if (form !== 'name' || !name.everyday) return true
  if (inflection === 'ed') return false
  return mayBeMeant(transcript, mention) && !CLASS_FEATURES.test(transcript.words(start, end + 3).join(' '))
}

function mayBeMeant(transcript: Transcript, mention: Mention): boolean {
  const { name, frame, start, end, inflection } = mention
  if (frame.verb === 'cast' || frame.verb === 'use' || isDistinct(transcript, mention)) return true
  const rare = !name.common && inflection === '' && frame.determiner !== 'the'
  if (rare && !transcript.has(start, Mark.quoted)) return true
  const unit = transcript.unit(start)
  if (transcript.startOf(unit) === start && transcript.startOf(unit + 1) === end) return true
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
