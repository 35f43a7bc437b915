import { isDeepStrictEqual } from 'node:util'
import type { Role } from '../../../shared/contracts/campaign'
import {
  type EarlierRole,
  earlierRolesOf,
  lookUpParty,
  type PartyLookup,
} from '../../../shared/contracts/party'
import { isBefore, type PlayPoint, playPointOf } from '../../../shared/contracts/play-order'
import { isNumberedLabel, namesInLabel } from '../../../shared/text/speakers'
import { CampaignFolder } from '../../campaign/folder'
import { transcriptOf } from '../../campaign/formats'
import { editParty, PartyFile } from '../../campaign/party-file'
import { roleOf, usualRole } from '../../campaign/roles'
import { readSession, updateSession } from '../../campaign/sessions'
import { vocabularyOf } from '../../campaign/vocabulary'
import { allSessions } from '../../ledger/index'

export interface Assignment {
  id: string
  label: string
  role: Role | null
  /** `onward` is a change of character. `all` corrects every session in which they had the role that this one shows. */
  scope: 'session' | 'onward' | 'all'
}

export async function assignSpeaker(campaign: CampaignFolder, assignment: Assignment): Promise<void> {
  const { id, label, role, scope } = assignment
  if (scope === 'session' || isNumberedLabel(label)) {
    if (role?.kind === 'character') await editParty(campaign, (file) => void file.character(role.name))
    return setSessionRole(campaign, id, label, role)
  }
  const [vocabulary, session] = [await vocabularyOf(campaign), await readSession(campaign, id)]
  const party = vocabulary.partyIn(session)
  const [usual, replaced] = [usualRole(label, party), roleOf(label, transcriptOf(session), party)]
  // Going back to the usual role concerns this session alone.
  if (role !== null && isDeepStrictEqual(role, usual)) return setSessionRole(campaign, id, label, null)

  const from = scope === 'onward' && usual !== null ? playPointOf(session) : null
  // A player who changes character does so under each of their labels.
  const labels = new Set([label, ...((from && party.playedBy(label)?.speakers) ?? [])])
  await editParty(campaign, (file) => {
    for (const each of labels) changeRole(file, each, usual, role, from)
  })

  await setSessionRole(campaign, id, label, null)
  if (usual === null || role === null) return
  // Only the role that is being replaced goes. A session in which they played someone else keeps that.
  for (const other of (await allSessions(campaign)).sessions) {
    if (from && isBefore(playPointOf(other.session), from)) continue
    const transcript = transcriptOf(other.session)
    for (const speaker of transcript.speakers) {
      const isReplaced = isDeepStrictEqual(roleOf(speaker.label, transcript, party), replaced)
      if (speaker.role && labels.has(speaker.label) && isReplaced)
        await setSessionRole(campaign, other.id, speaker.label, null)
    }
  }
}

/** Gives `role` the stretch of sessions that begins at `from`, or without one every stretch that had the old role. */
function changeRole(
  file: PartyFile,
  speaker: string,
  old: Role | null,
  role: Role | null,
  from: PlayPoint | null,
): void {
  if (role === null) {
    file.setEarlierRoles(speaker, [])
    return file.assign(speaker, null)
  }
  if (role.kind === 'character') file.character(role.name)
  const party = lookUpParty(file.party)
  const nameOf = (given: Role | null): string | null => (given?.kind === 'character' ? given.name : null)
  const earlier = earlierRolesOf(file.party, speaker)
  const holding = from && earlier.find(({ before }) => isBefore(from, before))
  const isChanged = (stretch: EarlierRole): boolean =>
    from
      ? stretch === holding
      : (stretch.played && party.characterNamed(stretch.played)?.name) === nameOf(old)
  const roles = earlier.map((stretch) =>
    isChanged(stretch) ? { ...stretch, played: nameOf(role) } : stretch,
  )
  const isKnownChange =
    from && earlier.some(({ before }) => !isBefore(before, from) && !isBefore(from, before))
  if (from && !isKnownChange) roles.push({ speaker, played: nameOf(old), before: from })
  file.setEarlierRoles(speaker, roles)
  const reachesToday = from ? !holding : isDeepStrictEqual(usualRole(speaker, party), old)
  if (reachesToday) file.assign(speaker, role)
}

function setSessionRole(
  campaign: CampaignFolder,
  id: string,
  label: string,
  role: Role | null,
): Promise<void> {
  return updateSession(campaign, id, ({ transcripts, source_digest }) => ({
    transcripts: transcripts.map((transcript) =>
      transcript.digest === source_digest
        ? {
            ...transcript,
            speakers: transcript.speakers.map((known) => (known.label === label ? { label, role } : known)),
          }
        : transcript,
    ),
  }))
}

/**
 * Tells the party of the handles that it doesn't know and whose role is plain: those that took one over from
 * the transcript before, and those that name their character, as "Zoe (Ilse)" does.
 */
export async function rememberHandles(campaign: CampaignFolder, id: string): Promise<void> {
  const [vocabulary, session] = [await vocabularyOf(campaign), await readSession(campaign, id)]
  // A party file that can't be read can't be edited either, and the library says so.
  if (vocabulary.problems.length > 0 || vocabulary.outsidePaths.length > 0) return
  const party = vocabulary.partyIn(session)
  const learnt = transcriptOf(session).speakers.flatMap(({ label, role }) => {
    const isNew = !isNumberedLabel(label) && !label.includes('(part ') && usualRole(label, party) === null
    const plain = isNew ? (role ?? roleInLabel(label, party)) : null
    return plain ? [{ label, role: plain, wasOwn: role !== null }] : []
  })
  if (learnt.length === 0) return
  await editParty(campaign, (file) => {
    for (const { label, role } of learnt) file.assign(label, role)
  })
  for (const { label, wasOwn } of learnt) if (wasOwn) await setSessionRole(campaign, id, label, null)
}

function roleInLabel(label: string, party: PartyLookup): Role | null {
  const names = namesInLabel(label)
  if (!names) return null
  const { player, character } = names
  // Some tables put the character first.
  const known = party.characterCalled(character) ?? party.characterCalled(player)
  // A game master's label may name whoever they are voicing.
  if (!known && party.isGameMaster(player)) return { kind: 'game_master' }
  return { kind: 'character', name: known?.name ?? character }
}
