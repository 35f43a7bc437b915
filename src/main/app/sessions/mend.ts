import { existsSync } from 'node:fs'
import type { Source } from '../../../shared/contracts/source'
import type { CampaignFolder } from '../../campaign/folder'
import { type Session, transcriptOf } from '../../campaign/formats'
import {
  readRun,
  readSession,
  readUnits,
  sessionPath,
  updateSession,
  writeUnits,
} from '../../campaign/sessions'
import { withTaughtLayouts } from '../../campaign/taught-layouts'
import { readOriginals, storeTranscript } from '../../campaign/transcripts'
import type { InputFile } from '../../engine/contracts/modules'
import { refusePlaceholder } from '../../storage/read'
import { refuseNewer } from '../../storage/stored-format'
import { digestOfUnits, readSource } from '../pipeline/transcript'

const fails = (reading: Promise<unknown>): Promise<boolean> =>
  reading.then(
    () => false,
    () => true,
  )

/** Puts back what a session has lost of a transcript that is added again. True if it then has a run to show. */
export async function mendSession(
  campaign: CampaignFolder,
  id: string,
  files: readonly InputFile[],
  source: Source,
): Promise<boolean> {
  const session = await readSession(campaign, id)
  const isLost = (digest: string): Promise<boolean> => fails(readUnits(campaign, id, digest))
  if (
    (await isLost(source.digest)) ||
    (await fails(readOriginals(campaign, id, transcriptOf(session, source.digest))))
  )
    await storeTranscript(campaign, sessionPath(campaign, id), files, source)
  for (const { digest } of session.transcripts) {
    // An earlier transcript that can't be made again is no loss: decisions keep the lines that they quote.
    if (await isLost(digest)) await readAgain(campaign, id, session, digest).catch(() => undefined)
  }

  const lostRuns = session.runs.filter((run) => {
    const path = sessionPath(campaign, id, 'runs', `${run.id}.json`)
    refusePlaceholder(path)
    return !existsSync(path)
  })
  const reading = session.current_run === null ? null : readRun(campaign, id, session.current_run)
  if (reading) await refuseNewer(reading)
  const hasRun = reading !== null && !(await fails(reading))
  if (lostRuns.length > 0) {
    await updateSession(campaign, id, ({ runs }) => ({
      runs: runs.filter((run) => !lostRuns.some((lost) => lost.id === run.id)),
      ...(!hasRun && { current_run: null }),
    }))
  }
  return hasRun
}

/** Makes a transcript's units from its originals or its parts, and keeps them only if they are the very same. */
async function readAgain(
  campaign: CampaignFolder,
  id: string,
  session: Session,
  digest: string,
): Promise<void> {
  const transcript = transcriptOf(session, digest)
  const reading =
    transcript.format === 'taught' ? await withTaughtLayouts(campaign, { format: 'taught' }) : {}
  const units =
    transcript.parts.length > 0
      ? []
      : [...(await readSource(await readOriginals(campaign, id, transcript), reading)).units]
  for (const [i, part] of transcript.parts.entries()) {
    const labels = new Set(transcript.speakers.map(({ label }) => label))
    for (const unit of await readUnits(campaign, id, part.digest)) {
      const apart = `${unit.speaker} (part ${i + 1})`
      units.push({ ...unit, id: units.length + 1, speaker: labels.has(apart) ? apart : unit.speaker })
    }
  }
  if (digestOfUnits(units) === digest) await writeUnits(campaign, sessionPath(campaign, id), digest, units)
}
