import { randomBytes } from 'node:crypto'
import { mkdir, rm } from 'node:fs/promises'
import { join } from 'node:path'
import type { ReadingChoice } from '../../../shared/contracts/campaign'
import { sessionLabel } from '../../../shared/wording/cast-words'
import { throwIfCancelled } from '../../../shared/contracts/errors'
import { slugOf } from '../../../shared/text/file-name'
import type { CampaignFolder } from '../../campaign/folder'
import { type Session, sessionFormat } from '../../campaign/formats'
import { readSession, sessionIds, sessionPath } from '../../campaign/sessions'
import { storeTranscript } from '../../campaign/transcripts'
import { fileError } from '../../storage/file-errors'
import { renameWhenFree } from '../../storage/write'
import { readSource, readTranscriptFiles } from '../pipeline/transcript'
import { holdsRecording } from '../../ledger/copies'
import { mendSession } from '../sessions/mend'
import { labelKeysIn, withDistinctTitle } from './distinct-title'
import { guessDetails } from './guess-details'
import type { PlannedImport, Recording } from './sort-drop'

export interface Added {
  kind: 'added' | 'duplicate'
  id: string
  title: string
  /** False while its run has yet to finish. */
  has_run: boolean
}

/** Stores a recording as a session that waits for its run. The session appears whole, or not at all. */
export async function addSession(
  campaign: CampaignFolder,
  recording: Recording,
  reading: ReadingChoice,
  signal: AbortSignal,
): Promise<Added> {
  const files = await readTranscriptFiles(recording.paths)
  const source = await readSource(files, reading)
  throwIfCancelled(signal)
  return campaign.locked('import', async () => {
    const duplicate = await sessionWith(campaign, source.digest)
    if (duplicate) return { ...duplicate, has_run: await mendSession(campaign, duplicate.id, files, source) }

    const guessed = recording.details ?? guessDetails(recording.name)
    const details = withDistinctTitle(guessed, await labelKeysIn(campaign))
    const id = `${slugOf(sessionLabel(details), 40) || 'session'}-${randomBytes(3).toString('hex')}`
    const incoming = campaign.confine(campaign.path('.incoming'))
    try {
      // Under this lock, whatever is there was left by an import that was killed.
      await rm(incoming, { recursive: true, force: true })
      const session: Session = {
        ...details,
        added_at: new Date().toISOString(),
        import_id: recording.importId,
        source_digest: source.digest,
        transcripts: [await storeTranscript(campaign, incoming, files, source)],
        runs: [],
        current_run: null,
        unfinished: { profile: null },
      }
      await campaign.write(join(incoming, 'session.json'), sessionFormat, session)
      await mkdir(campaign.confine(campaign.path('sessions')), { recursive: true })
      await renameWhenFree(incoming, campaign.confine(sessionPath(campaign, id)))
    } catch (error) {
      await rm(incoming, { recursive: true, force: true }).catch(() => undefined)
      throw fileError('written', campaign.root, error)
    }
    return { kind: 'added', id, title: sessionLabel(details), has_run: false }
  })
}

async function sessionWith(campaign: CampaignFolder, digest: string): Promise<Added | null> {
  for (const id of sessionIds(campaign)) {
    const session = await readSession(campaign, id).catch(() => null)
    if (session && (await holdsRecording(campaign, { id, session }, digest))) {
      return { kind: 'duplicate', id, title: sessionLabel(session), has_run: session.current_run !== null }
    }
  }
  return null
}

/** The same plan, with what the campaign already has passed over. A session that a kill left unread is taken again. */
export async function withKnownMarked(
  campaign: CampaignFolder,
  files: PlannedImport[],
): Promise<PlannedImport[]> {
  const marked: PlannedImport[] = []
  for (const file of files) {
    const known = file.view.passed_over === null ? await sessionWith(campaign, file.digest) : null
    marked.push(
      known?.has_run
        ? { ...file, view: { ...file.view, passed_over: `It is already here, as “${known.title}”.` } }
        : file,
    )
  }
  return marked
}
