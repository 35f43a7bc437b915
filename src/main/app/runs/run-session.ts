import { omit } from 'es-toolkit'
import type { Quote, RunChoice } from '../../../shared/contracts/campaign'
import { toFailure } from '../../../shared/contracts/errors'
import type { PromptPreview } from '../../../shared/contracts/model'
import type { RunEvent, RunResult } from '../../../shared/contracts/run'
import type { Source } from '../../../shared/contracts/source'
import type { CampaignFolder } from '../../campaign/folder'
import { readRun, readSession, readSessionSource } from '../../campaign/sessions'
import { offlineInputs } from '../../campaign/staleness'
import { vocabularyOf } from '../../campaign/vocabulary'
import type { Pipeline } from '../../engine/prepare'
import type { RunOptions } from '../../engine/run/context'
import { kindSought } from '../../records'
import { previewPrompts } from '../pipeline/preview'
import { runPipeline } from '../pipeline/run'
import { openChosen, type RunSettings } from './chosen-pipeline'
import { JobAccount, openJob } from './job-account'
import { saveRun } from './save-run'

export interface RunWatch {
  signal: AbortSignal
  onEvent?: (event: RunEvent) => void
}

interface RunTerms {
  quote?: Quote
  /** Given by upkeep, whose run is saved only if it says so. */
  isWorthKeeping?: (result: RunResult) => Promise<boolean>
}

interface PlannedRun {
  pipeline: Pipeline
  source: Source
  options: RunOptions & { account?: JobAccount }
}

async function plan(
  campaign: CampaignFolder,
  id: string,
  choice: RunChoice,
  settings: RunSettings,
  quote?: Quote,
): Promise<PlannedRun> {
  const [session, source] = [await readSession(campaign, id), await readSessionSource(campaign, id)]
  const afresh = choice.keep_answers === false
  const options = {
    resume: choice.profile !== null && settings.workspace !== null && !afresh,
    afresh,
    keepAnswers: choice.keep_answers,
    askRejectedAgain: true,
    splitToFit: true,
    account: choice.profile === null ? undefined : await JobAccount.of(campaign, id, choice, quote),
    retryRejected: choice.retry_of === undefined ? undefined : await readRun(campaign, id, choice.retry_of),
  }
  return { pipeline: await openChosen(campaign, session, choice, settings), source, options }
}

/** What the run would send, without what is already paid for. `everything` shows those requests too. */
export async function previewSession(
  campaign: CampaignFolder,
  id: string,
  choice: RunChoice,
  settings: RunSettings,
  everything: boolean,
): Promise<PromptPreview> {
  const { pipeline, source, options } = await plan(campaign, id, choice, settings)
  return previewPrompts(
    pipeline,
    source,
    everything ? { ...options, resume: false, account: undefined } : options,
  )
}

/** Runs a session and makes that run current. A model's run is the session's job until it ends. */
export async function runSession(
  campaign: CampaignFolder,
  id: string,
  choice: RunChoice,
  settings: RunSettings,
  { signal, onEvent }: RunWatch,
  { quote, isWorthKeeping }: RunTerms = {},
): Promise<RunResult> {
  const inputs = offlineInputs(await readSession(campaign, id), await vocabularyOf(campaign))
  const { pipeline, source, options } = await plan(campaign, id, choice, settings, quote)
  // A fresh reading has begun by now, and continuing it must keep what it is answered.
  const begun = options.afresh ? omit(choice, ['keep_answers']) : choice
  if (options.account) await openJob(campaign, id, begun)
  if (options.afresh) await options.account?.forget()
  let remembering = Promise.resolve()
  const watch = (event: RunEvent): void => {
    // The new plan is stored by now. Continuing must use it, and not pay for another.
    if (event.kind === 'planned' && choice.rechunk && choice.profile !== null) {
      remembering = openJob(campaign, id, { ...begun, rechunk: undefined }).catch(() => undefined)
    }
    onEvent?.(event)
  }
  const result = await runPipeline(pipeline, source, { ...options, signal, onEvent: watch })
    .catch(async (error: unknown) => {
      // Every answer was of no use. Kept, they would fail the next try before anything was asked.
      if (toFailure(error).code === 'no_scenes') await options.account?.forget()
      throw error
    })
    .finally(() => remembering)
  if (isWorthKeeping && !(await isWorthKeeping(result))) return result
  await saveRun(campaign, id, result, kindSought(choice), {
    isUpkeep: isWorthKeeping !== undefined,
    ...(options.account ? { spent: options.account.spent } : { inputs }),
  })
  return result
}
