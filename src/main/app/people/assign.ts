import { isDeepStrictEqual } from 'node:util'
import type { Role } from '../../../shared/contracts/campaign'
import { type EarlierRole, earlierRolesOf, lookUpParty } from '../../../shared/contracts/party'
import { type PlayPoint, playPointOf, type Timeline } from '../../../shared/contracts/play-order'
import { isNumberedLabel } from '../../../shared/text/speakers'
import { CampaignFolder } from '../../campaign/folder'
import { transcriptOf } from '../../campaign/formats'
import { editParty, PartyFile } from '../../campaign/party-file'
import { roleOf, usualRole } from '../../campaign/roles'
import { readSession, updateSession } from '../../campaign/sessions'
import { campaignTimeline } from '../../campaign/timeline'
import { vocabularyOf } from '../../campaign/vocabulary'
import { ledgerOf } from '../../ledger'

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

  const timeline = await campaignTimeline(campaign)
  const from = scope === 'onward' && usual !== null ? playPointOf(session) : null
  // A player who changes character does so under each of their labels.
  const labels = new Set([label, ...((from && party.playedBy(label)?.speakers) ?? [])])
  await editParty(campaign, (file) => {
    for (const each of labels) changeRole(file, each, usual, role, from, timeline)
  })

  await setSessionRole(campaign, id, label, null)
  if (usual === null || role === null) return
  // Only the role that is being replaced goes. A session in which they played someone else keeps that.
  for (const other of (await ledgerOf(campaign)).sessions) {
    if (from && timeline.isBefore(playPointOf(other.session), from)) continue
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
  timeline: Timeline,
): void {
  const { isBefore } = timeline
  if (role === null) {
    file.setEarlierRoles(speaker, [])
    return file.assign(speaker, null)
  }
  if (role.kind === 'character') file.character(role.name)
  const party = lookUpParty(file.party)
  const nameOf = (given: Role | null): string | null => (given?.kind === 'character' ? given.name : null)
  const earlier = earlierRolesOf(file.party, speaker, timeline)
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

export function setSessionRole(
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
