import type { Role } from '../../../shared/campaign'
import { nameKey } from '../../../shared/names'
import type { PartyLookup } from '../../../shared/party'
import type { Caster } from '../../../shared/review'
import type { SpellCast } from '../../../shared/spell-list'
import type { Transcript } from '../campaign/formats'

/** How a campaign knows its people. */
export interface Names {
  party: PartyLookup
  /** The glossary's term for a misheard name, or else the name itself. */
  corrected(name: string): string
}

const ANYBODY = 'speaker|spkr?|voice|guest|participant|person|channel|track'
const NUMBERED_LABEL = new RegExp(
  String.raw`^[([]?(?:(?:unknown |unidentified )?(?:${ANYBODY})(?:[ _#-]*\d+|[ _-](?:[a-z?]|unknown))?|unknown|s?\d+|[a-z])[)\]]?(?: \(part \d+\))*$`,
  'i',
)

/** Such a label is someone else in the next recording. */
export function isNumberedLabel(label: string): boolean {
  return NUMBERED_LABEL.test(label.trim())
}

export function usualRole(label: string, party: PartyLookup): Role | null {
  if (party.isGameMaster(label)) return { kind: 'game_master' }
  const character = party.playedBy(label)
  return character && { kind: 'character', name: character.name }
}

export function roleOf(label: string, transcript: Transcript, party: PartyLookup): Role | null {
  const role = transcript.speakers.find((speaker) => speaker.label === label)?.role ?? usualRole(label, party)
  // A renamed character keeps the old name as an alias, so the maps of old sessions need no rewriting.
  return role?.kind === 'character'
    ? { ...role, name: party.characterNamed(role.name)?.name ?? role.name }
    : role
}

/** Who cast it, by today's speaker map, party and glossary. The run's own answer may be out of date. */
export function resolveCaster(
  cast: Pick<SpellCast, 'caster' | 'caster_from' | 'speaker'>,
  transcript: Transcript,
  names: Names,
): Caster {
  const { party } = names
  if (cast.caster_from === 'speaker' && cast.speaker !== null)
    return asSpeaker(cast.speaker, transcript, party)
  if (cast.caster === null) {
    const role = cast.speaker === null ? null : roleOf(cast.speaker, transcript, party)
    return { name: null, kind: role?.kind === 'game_master' ? 'creature' : 'unknown' }
  }
  for (const name of [cast.caster, names.corrected(cast.caster)]) {
    const character = party.characterNamed(name)
    if (character) return { name: character.name, kind: 'character' }
    const creature = party.creatureNamed(name)
    if (creature !== null) return { name: creature, kind: 'creature' }
  }
  const key = nameKey(cast.caster)
  const speaker = transcript.speakers.find(({ label }) => nameKey(label) === key)
  if (speaker) return asSpeaker(speaker.label, transcript, party)
  if (isNumberedLabel(cast.caster)) return { name: null, kind: 'unknown' }
  // "The priest" and "the priest" are one creature.
  const name = names.corrected(cast.caster)
  return { name: name.charAt(0).toUpperCase() + name.slice(1), kind: 'creature' }
}

function asSpeaker(label: string, transcript: Transcript, party: PartyLookup): Caster {
  const role = roleOf(label, transcript, party)
  if (role)
    return role.kind === 'character'
      ? { name: role.name, kind: 'character' }
      : { name: null, kind: 'creature' }
  return isNumberedLabel(label) ? { name: null, kind: 'unknown' } : { name: label, kind: 'player' }
}
