import { isDeepStrictEqual } from 'node:util'
import type { PartyEdit, Roster } from '../../../shared/archive'
import type { Role } from '../../../shared/campaign'
import { allSessions, ledger } from '../archive/ledger'
import { isNumberedLabel, roleOf, usualRole } from '../review/casters'
import type { CampaignFolder } from './folder'
import { transcriptOf } from './formats'
import { editParty } from './party-file'
import { readSession, updateSession } from './sessions'
import { vocabularyOf } from './vocabulary'

export interface Assignment {
  id: string
  label: string
  role: Role | null
  /** `onward` is for a player who changed character: earlier sessions keep the old one. */
  scope: 'session' | 'onward' | 'all'
}

export async function assignSpeaker(campaign: CampaignFolder, assignment: Assignment): Promise<void> {
  const { id, label, role } = assignment
  if (assignment.scope === 'session' || isNumberedLabel(label)) {
    if (role?.kind === 'character') await editParty(campaign, (file) => void file.character(role.name))
    return setSessionRole(campaign, id, label, role)
  }
  const { party } = await vocabularyOf(campaign)
  const usual = usualRole(label, party)
  const replaced = roleOf(label, transcriptOf(await readSession(campaign, id)), party)
  const { sessions } = await allSessions(campaign)
  const from = assignment.scope === 'onward' ? sessions.findIndex((session) => session.id === id) : 0
  // Going back to the usual role concerns this session alone.
  const isCorrection = usual !== null && role !== null && !isDeepStrictEqual(role, usual)
  const exceptions = new Set([id])
  for (const [i, other] of sessions.entries()) {
    const transcript = transcriptOf(other.session)
    const speaker = transcript.speakers.find((known) => known.label === label)
    if (!speaker) continue
    if (i < from) {
      if (speaker.role === null && usual) await setSessionRole(campaign, other.id, label, usual)
    } else if (
      isCorrection &&
      speaker.role &&
      isDeepStrictEqual(roleOf(label, transcript, party), replaced)
    ) {
      // Only the role that is being corrected goes. A session in which they played someone else keeps that.
      exceptions.add(other.id)
    }
  }
  await editParty(campaign, (file) => file.assign(label, role))
  for (const other of exceptions) await setSessionRole(campaign, other, label, null)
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

export function applyPartyEdit(campaign: CampaignFolder, edit: PartyEdit): Promise<void> {
  return editParty(campaign, (file) => {
    if (edit.kind === 'rename') file.rename(edit.from, edit.to)
    else if (edit.kind === 'forget_alias') file.forgetAlias(edit.name, edit.alias)
    else if (edit.member === 'character') file.character(edit.name)
    else file.ensure(edit.name, 'creatures')
  })
}

/** The party's members, and every other creature that has cast something. */
export async function roster(campaign: CampaignFolder): Promise<Roster> {
  const { characters, creatures } = (await vocabularyOf(campaign)).members
  const members = new Map<string, Roster[number]>()
  for (const { name, aliases } of creatures)
    members.set(name, { name, kind: 'creature', speakers: [], aliases, casts: 0 })
  for (const { name, speakers, aliases } of characters) {
    members.set(name, { name, kind: 'character', speakers, aliases, casts: 0 })
  }
  for (const { cast } of await ledger(campaign)) {
    const { name, kind } = cast.caster
    if (name === null || kind === 'player' || kind === 'unknown') continue
    const member = members.get(name) ?? { name, kind, speakers: [], aliases: [], casts: 0 }
    members.set(name, { ...member, casts: member.casts + 1 })
  }
  return [...members.values()].sort((a, b) => b.casts - a.casts || a.name.localeCompare(b.name))
}
