import { NotariusError } from '../../../shared/contracts/errors'
import type { CampaignFolder } from '../../campaign/folder'
import { givenUp } from '../../campaign/paid-jobs'
import { updateSession } from '../../campaign/sessions'
import { offlineInputs, staleReasons } from '../../campaign/staleness'
import { vocabularyOf } from '../../campaign/vocabulary'

/** Makes an earlier run current, with the transcript that it read. */
export async function chooseRun(campaign: CampaignFolder, id: string, runId: string): Promise<void> {
  const vocabulary = await vocabularyOf(campaign)
  await updateSession(campaign, id, (session) => {
    const run = session.runs.find((entry) => entry.id === runId && entry.kind === 'cast')
    if (!run) throw new NotariusError('not_found', `This session has no run ${runId} that looked for spells.`)
    // What was begun on one transcript can't be continued on another.
    const jobs = run.source_digest === session.source_digest ? session.jobs : givenUp(session.jobs)
    const trusted_run = run.model === null ? undefined : run.id
    const chosen = {
      ...session,
      current_run: run.id,
      trusted_run,
      source_digest: run.source_digest,
      jobs,
    }
    if (staleReasons(chosen, vocabulary).length === 0) return chosen
    // Left stale, the run would be pushed aside again in the background within seconds.
    const chosen_under = offlineInputs(chosen, vocabulary)
    return {
      ...chosen,
      runs: session.runs.map((entry) => (entry === run ? { ...run, chosen_under } : entry)),
    }
  })
}
