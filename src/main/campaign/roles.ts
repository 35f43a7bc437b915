import type { Role } from '../../shared/contracts/campaign'
import type { PartyLookup } from '../../shared/contracts/party'
import type { StoredTranscript } from './formats'

/** What the party says of a label. */
export function usualRole(label: string, party: PartyLookup): Role | null {
  if (party.isGameMaster(label)) return { kind: 'game_master' }
  const character = party.playedBy(label)
  return character && { kind: 'character', name: character.name }
}

export function roleOf(label: string, transcript: StoredTranscript, party: PartyLookup): Role | null {
  const role = transcript.speakers.find((speaker) => speaker.label === label)?.role ?? usualRole(label, party)
  // A renamed character keeps its former name, so the maps of old sessions need no rewriting.
  return role?.kind === 'character'
    ? { ...role, name: party.characterNamed(role.name)?.name ?? role.name }
    : role
}
