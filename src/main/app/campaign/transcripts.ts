import { join } from 'node:path'
import type { Reading } from '../../../shared/campaign'
import { NotariusError } from '../../../shared/errors'
import { limits } from '../../../shared/limits'
import type { Source, Unit } from '../../../shared/source'
import { digestOf, hexOf } from '../../encoding/digest'
import type { InputFile } from '../../engine/contracts/modules'
import { readLimited } from '../../storage/read'
import { Alignment } from '../review/align'
import { isNumberedLabel, roleOf } from '../review/casters'
import { readSource } from '../transcript'
import type { CampaignFolder } from './folder'
import { type Session, type Transcript, transcriptOf } from './formats'
import { slugOf } from './guess-details'
import { readSession, readUnits, sessionPath, updateSession, writeUnits } from './sessions'
import { vocabularyOf } from './vocabulary'

/** Writes the originals and their units into a session's folder. Nothing uses them until the session says so. */
export async function storeTranscript(
  campaign: CampaignFolder,
  folder: string,
  files: readonly InputFile[],
  { digest, format, units, warnings }: Source,
): Promise<Transcript> {
  const copies = files.map((file) => ({ ...file, stored_as: storedName(file) }))
  await writeUnits(campaign, folder, digest, units)
  for (const { stored_as, bytes } of copies)
    await campaign.writeRaw(join(folder, 'originals', stored_as), bytes)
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

export async function readOriginals(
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
export function switchedTo(session: Session, transcript: Transcript): Session {
  const { digest } = transcript
  const known = session.transcripts.find((earlier) => earlier.digest === digest)
  const others = session.transcripts.filter((earlier) => earlier !== known)
  const transcripts = [...others, { ...transcript, speakers: known?.speakers ?? transcript.speakers }]
  if (digest === session.source_digest) return { ...session, transcripts }
  const current_run = session.runs.findLast((run) => run.source_digest === digest)?.id ?? null
  const unfinished = current_run === null ? { profile: null } : null
  return { ...session, source_digest: digest, transcripts, current_run, unfinished }
}

/** With no files, it reads the session's own originals again, as `reading` says. */
export async function replaceTranscript(
  campaign: CampaignFolder,
  id: string,
  given: InputFile[] | null,
  reading: Reading,
): Promise<void> {
  const old = transcriptOf(await readSession(campaign, id))
  if (given === null && old.parts.length > 0) {
    throw new NotariusError(
      'joined',
      "This session was joined from several recordings, so it can't be read again as one. Replace its transcript instead.",
    )
  }
  const files = given ?? (await readOriginals(campaign, id, old))
  const source = await readSource(files, reading)
  const formerLabels = matchLabels(await readUnits(campaign, id, old.digest).catch(() => []), source.units)
  const { party } = await vocabularyOf(campaign)

  await updateSession(campaign, id, async (session) => {
    const stored = await storeTranscript(campaign, sessionPath(campaign, id), files, source)
    // Read again, since a speaker may have been named in the meantime.
    const before = transcriptOf(session, old.digest)
    const speakers = stored.speakers.map(({ label }) => {
      const sameHandle = !isNumberedLabel(label) && before.speakers.find((known) => known.label === label)
      if (sameHandle) return sameHandle
      const former = roleOf(label, stored, party) ? undefined : formerLabels.get(label)
      return { label, role: former === undefined ? null : roleOf(former, before, party) }
    })
    return switchedTo(session, { ...stored, speakers })
  })
}

const SHARE_THAT_SETTLES_A_LABEL = 0.8

/** For each new label, the old one that clearly said the same words. */
function matchLabels(oldUnits: readonly Unit[], newUnits: readonly Unit[]): Map<string, string> {
  const votes = new Map<string, Map<string, number>>()
  for (const [was, is] of new Alignment(oldUnits, newUnits).pairs()) {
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
