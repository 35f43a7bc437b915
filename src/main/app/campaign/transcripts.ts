import { join } from 'node:path'
import type { Reading, Role } from '../../../shared/campaign'
import { NotariusError } from '../../../shared/errors'
import { limits } from '../../../shared/limits'
import type { Source, Unit } from '../../../shared/source'
import { digestOf, digestOfValue, hexOf } from '../../encoding/digest'
import type { InputFile } from '../../engine/contracts/modules'
import { readLimited } from '../../storage/read'
import { align } from '../review/align'
import { isNumberedLabel, roleOf } from '../review/casters'
import { readSource } from '../transcript'
import type { CampaignFolder } from './folder'
import { type Session, type Transcript, transcriptOf } from './formats'
import { slugOf } from './guess-details'
import {
  readDecisions,
  readSession,
  readUnits,
  sessionPath,
  shelveSession,
  unitsFile,
  unitsText,
  updateSession,
  writeDecisions,
} from './sessions'
import { vocabularyOf } from './vocabulary'

/** Writes the originals and their units into a session's folder. Nothing uses them until the session says so. */
export async function storeTranscript(
  campaign: CampaignFolder,
  folder: string,
  files: readonly InputFile[],
  { digest, format, units, warnings }: Source,
): Promise<Transcript> {
  const copies = files.map((file) => ({ ...file, stored_as: storedName(file) }))
  await Promise.all([
    campaign.writeRaw(join(folder, unitsFile(digest)), unitsText(units)),
    ...copies.map(({ stored_as, bytes }) => campaign.writeRaw(join(folder, 'originals', stored_as), bytes)),
  ])
  const labels = new Set(units.flatMap(({ speaker }) => speaker ?? []))
  return {
    digest,
    format,
    files: copies.map(({ name, stored_as }) => ({ name, stored_as })),
    parts: [],
    warnings: [...warnings],
    speakers: [...labels].map((label) => ({ label, role: null })),
  }
}

function storedName({ name, bytes }: InputFile): string {
  const [, stem = name, extension = ''] = /^(.*)(\.[a-z\d]{1,5})$/is.exec(name) ?? []
  return `${hexOf(digestOf(bytes)).slice(0, 8)}-${slugOf(stem, 60)}${extension}`
}

async function readOriginals(
  campaign: CampaignFolder,
  id: string,
  transcript: Transcript,
): Promise<InputFile[]> {
  return Promise.all(
    transcript.files.map(async ({ name, stored_as }) => {
      const path = campaign.confine(sessionPath(campaign, id, 'originals', stored_as))
      return { name, bytes: await readLimited(path, limits.transcriptBytes, 'a transcript') }
    }),
  )
}

/** A transcript that the session had before keeps its speaker map. The run that it had no longer applies. */
function switchedTo(session: Session, transcript: Transcript): Partial<Session> {
  const { digest } = transcript
  const known = session.transcripts.find((earlier) => earlier.digest === digest)
  const others = session.transcripts.filter((earlier) => earlier !== known)
  const current_run =
    digest === session.source_digest
      ? session.current_run
      : (session.runs.findLast((run) => run.source_digest === digest)?.id ?? null)
  return {
    source_digest: digest,
    transcripts: [...others, { ...transcript, speakers: known?.speakers ?? transcript.speakers }],
    current_run,
    unfinished: current_run === null ? { profile: null } : null,
  }
}

/** With no files, it reads the session's own originals again, as `reading` says. */
export async function replaceTranscript(
  campaign: CampaignFolder,
  id: string,
  given: InputFile[] | null,
  reading: Reading,
): Promise<void> {
  const old = transcriptOf(await readSession(campaign, id))
  const files = given ?? (await readOriginals(campaign, id, old))
  const source = await readSource(files, reading)
  const stored = await storeTranscript(campaign, sessionPath(campaign, id), files, source)
  const oldUnits = await readUnits(campaign, id, old.digest).catch(() => [])
  const { party } = await vocabularyOf(campaign)
  const speakers = stored.speakers.map(({ label }) => ({ label, role: null as Role | null }))
  const formerLabels = matchLabels(oldUnits, source.units)
  for (const speaker of speakers) {
    const kept = !isNumberedLabel(speaker.label) && old.speakers.find(({ label }) => label === speaker.label)
    const former = formerLabels.get(speaker.label)
    if (kept) speaker.role = kept.role
    else if (former !== undefined && !roleOf(speaker.label, stored, party))
      speaker.role = roleOf(former, old, party)
  }
  await updateSession(campaign, id, (session) => switchedTo(session, { ...stored, speakers }))
}

const SHARE_THAT_SETTLES_A_LABEL = 0.8

/** For each new label, the old one that clearly said the same words. */
function matchLabels(oldUnits: readonly Unit[], newUnits: readonly Unit[]): Map<string, string> {
  const votes = new Map<string, Map<string, number>>()
  for (const [was, is] of align(oldUnits, newUnits).pairs()) {
    if (was.speaker === null || is.speaker === null) continue
    const tally = votes.get(is.speaker) ?? new Map<string, number>()
    votes.set(is.speaker, tally.set(was.speaker, (tally.get(was.speaker) ?? 0) + 1))
  }
  const matched = new Map<string, string>()
  for (const [label, tally] of votes) {
    const total = [...tally.values()].reduce((sum, count) => sum + count)
    for (const [former, count] of tally)
      if (count >= SHARE_THAT_SETTLES_A_LABEL * total) matched.set(label, former)
  }
  return matched
}

/** Appends the second session's recording and review to the first. The second goes to the trash, whole. */
export async function joinSessions(campaign: CampaignFolder, id: string, secondId: string): Promise<void> {
  if (id === secondId) throw new NotariusError('bad_join', "A session can't be joined with itself.")
  const second = await readSession(campaign, secondId)
  const [head, tail] = [transcriptOf(await readSession(campaign, id)), transcriptOf(second)]
  const headUnits = await readUnits(campaign, id, head.digest)
  const tailUnits = await readUnits(campaign, secondId, tail.digest)
  const [headParts, tailParts] = [partsOf(head, 0), partsOf(tail, headUnits.length)]

  // SPEAKER_00 of one recording isn't SPEAKER_00 of the next, and a handle may have changed character.
  const roleIn = ({ speakers }: Transcript, label: string): string | undefined =>
    JSON.stringify(speakers.find((speaker) => speaker.label === label)?.role)
  const relabel = (label: string): string => {
    const shared = roleIn(head, label) !== undefined
    const differs =
      isNumberedLabel(label) ||
      (roleIn(head, label) !== roleIn(tail, label) && roleIn(tail, label) !== 'null')
    return shared && differs ? `${label} (part ${Math.max(1, head.parts.length) + 1})` : label
  }
  const labels = new Map(tail.speakers.map(({ label }) => [label, relabel(label)]))
  const units = [
    ...headUnits,
    ...tailUnits.map((unit) => ({
      ...unit,
      id: unit.id + headUnits.length,
      speaker: labels.get(unit.speaker ?? '') ?? unit.speaker,
    })),
  ]

  const folder = sessionPath(campaign, id)
  for (const transcript of second.transcripts) {
    const source = { ...transcript, units: await readUnits(campaign, secondId, transcript.digest) }
    await storeTranscript(campaign, folder, await readOriginals(campaign, secondId, transcript), source)
  }
  const digest = digestOfValue(units)
  await campaign.writeRaw(join(folder, unitsFile(digest)), unitsText(units))
  const tailSpeakers = tail.speakers.map(({ label, role }) => ({ label: labels.get(label) ?? label, role }))
  const joined: Transcript = {
    digest,
    format: head.format,
    files: [...head.files, ...tail.files],
    parts: [...headParts, ...tailParts],
    warnings: [...head.warnings, ...tail.warnings],
    speakers: [...head.speakers, ...tailSpeakers.filter(({ label }) => roleIn(head, label) === undefined)],
  }

  await updateSession(campaign, id, async (session) => {
    const decisions = [...(await readDecisions(campaign, secondId)), ...(await readDecisions(campaign, id))]
    await writeDecisions(campaign, id, [
      ...new Map(decisions.map((decision) => [decision.id, decision])).values(),
    ])
    const borrowed = second.transcripts.filter(
      (t) => !session.transcripts.some((own) => own.digest === t.digest),
    )
    return switchedTo({ ...session, transcripts: [...session.transcripts, ...borrowed] }, joined)
  })
  await shelveSession(campaign, secondId, 'trash')
}

function partsOf({ digest, parts }: Transcript, shift: number): Transcript['parts'] {
  const own = parts.length > 0 ? parts : [{ digest, first_unit_id: 1 }]
  return own.map((part) => ({ ...part, first_unit_id: part.first_unit_id + shift }))
}
