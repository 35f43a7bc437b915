import type { Reading, RunChoice } from '../../../shared/campaign'
import { readTranscriptFiles } from '../transcript'
import { addSession } from './add-session'
import type { CampaignFolder } from './folder'
import { joinSessions } from './join'
import { runSession, type RunSettings, type RunWatch } from './run-session'
import { readSession } from './sessions'
import type { Recording } from './sort-drop'
import { replaceTranscript } from './transcripts'

/** Work that ends in a run, and so may take long. */
export type Task =
  | { kind: 'add'; recording: Recording; reading: Reading }
  /** With no paths, the session's own files are read again. */
  | { kind: 'replace'; id: string; paths: string[] | null; reading: Reading }
  | { kind: 'join'; id: string; second: string }
  | { kind: 'run'; id: string; choice: RunChoice }

export interface TaskOutcome {
  id: string
  /** The title of the session that already had this transcript. */
  duplicate_of: string | null
}

const OFFLINE: RunChoice = { profile: null }

/** Only a `run` can involve a model. A new transcript is always read offline first. */
export async function performTask(
  campaign: CampaignFolder,
  task: Task,
  settings: RunSettings,
  watch: RunWatch,
): Promise<TaskOutcome> {
  if (task.kind === 'add') {
    const added = await addSession(campaign, task.recording, task.reading, watch.signal)
    if (!added.has_run) await runSession(campaign, added.id, OFFLINE, settings, watch)
    return { id: added.id, duplicate_of: added.kind === 'duplicate' ? added.title : null }
  }
  if (task.kind === 'run') await runSession(campaign, task.id, task.choice, settings, watch)
  else {
    if (task.kind === 'join') await joinSessions(campaign, task.id, task.second)
    else
      await replaceTranscript(
        campaign,
        task.id,
        task.paths && (await readTranscriptFiles(task.paths)),
        task.reading,
      )
    // A transcript that the session already had comes with its run, which may be a model's.
    const { current_run } = await readSession(campaign, task.id)
    if (current_run === null) await runSession(campaign, task.id, OFFLINE, settings, watch)
  }
  return { id: task.id, duplicate_of: null }
}
