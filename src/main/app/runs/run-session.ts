import type { RunChoice, RunInputs } from '../../../shared/contracts/campaign'
import type { ReferenceProvenance } from '../../../shared/contracts/manifest'
import type { PromptPreview } from '../../../shared/contracts/model'
import type { RunEvent, RunResult } from '../../../shared/contracts/run'
import type { Source } from '../../../shared/contracts/source'
import type { CampaignFolder } from '../../campaign/folder'
import { runFormat } from '../../campaign/formats'
import { runsOfReaders } from '../../campaign/readers'
import { readRun, readSession, readSessionSource, sessionPath, updateSession } from '../../campaign/sessions'
import { offlineInputs } from '../../campaign/staleness'
import { vocabularyOf } from '../../campaign/vocabulary'
import type { Pipeline } from '../../engine/prepare'
import type { RunOptions } from '../../engine/run/context'
import { kindSought } from '../../records'
import { previewPrompts } from '../pipeline/preview'
import { runPipeline } from '../pipeline/run'
import { openChosen, type RunSettings } from './chosen-pipeline'

export interface RunWatch {
  signal: AbortSignal
  onEvent?: (event: RunEvent) => void
}

interface PlannedRun {
  pipeline: Pipeline
  source: Source
  options: RunOptions
}

async function plan(
  campaign: CampaignFolder,
  id: string,
  choice: RunChoice,
  settings: RunSettings,
): Promise<PlannedRun> {
  const [session, source] = [await readSession(campaign, id), await readSessionSource(campaign, id)]
  const options = {
    resume: choice.profile !== null && settings.workspace !== null,
    keepAnswers: choice.keep_answers,
    askRejectedAgain: true,
    splitToFit: true,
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
  return previewPrompts(pipeline, source, { ...options, resume: options.resume && !everything })
}

/** Runs a session and makes that run current. Until it ends, the session remembers it as unfinished. */
export async function runSession(
  campaign: CampaignFolder,
  id: string,
  choice: RunChoice,
  settings: RunSettings,
  { signal, onEvent }: RunWatch,
  upkeep?: { isWorthKeeping: (result: RunResult) => Promise<boolean> },
): Promise<RunResult> {
  const inputs = offlineInputs(await readSession(campaign, id), await vocabularyOf(campaign))
  const { pipeline, source, options } = await plan(campaign, id, choice, settings)
  const remember = (unfinished: RunChoice): Promise<void> =>
    updateSession(campaign, id, () => ({ unfinished }))
  if (choice.profile !== null) await remember(choice)
  let remembering = Promise.resolve()
  const watch = (event: RunEvent): void => {
    // The new plan is stored by now. Continuing must use it, and not pay for another.
    if (event.kind === 'planned' && choice.rechunk && choice.profile !== null) {
      remembering = remember({ ...choice, rechunk: undefined }).catch(() => undefined)
    }
    onEvent?.(event)
  }
  const result = await runPipeline(pipeline, source, { ...options, signal, onEvent: watch }).finally(
    () => remembering,
  )
  if (upkeep && !(await upkeep.isWorthKeeping(result))) return result
  await saveRun(
    campaign,
    id,
    result,
    kindSought(choice),
    upkeep !== undefined,
    choice.profile === null ? inputs : undefined,
  )
  return result
}

/** A campaign may be shared, and a full path would give away its owner's account and folders. */
function withoutLocalPaths(result: RunResult): RunResult {
  const byName = (references: ReferenceProvenance[]): ReferenceProvenance[] =>
    references.map((reference) => ({
      ...reference,
      origin: reference.origin.replace(/^file:.*\//, 'campaign:'),
    }))
  const { references, chunk_plan } = result.manifest
  const producer = { ...chunk_plan.producer, references: byName(chunk_plan.producer.references) }
  const manifest = {
    ...result.manifest,
    references: byName(references),
    chunk_plan: { ...chunk_plan, producer },
  }
  return { ...result, manifest }
}

function saveRun(
  campaign: CampaignFolder,
  id: string,
  result: RunResult,
  kind: ReturnType<typeof kindSought>,
  isUpkeep: boolean,
  inputs?: RunInputs,
): Promise<void> {
  const { run_id, parent_run_id, started_at, source, lanes } = result.manifest
  const model = lanes.find((lane) => lane.llm_profile)?.llm_profile?.model ?? null
  const entry = {
    id: run_id,
    parent_run_id,
    source_digest: source.digest,
    started_at,
    lane: lanes[0]?.id ?? '',
    extractor: lanes[0]?.module ?? '',
    model,
    kind: kind.name,
    casts: kind.foundBy(result).length,
    inputs,
  }
  return updateSession(campaign, id, async (session) => {
    const { runs, source_digest, unfinished, current_run } = session
    await campaign.write(
      sessionPath(campaign, id, 'runs', `${run_id}.json`),
      runFormat,
      withoutLocalPaths(result),
    )
    // The transcript may have been replaced while the run was under way.
    if (source_digest !== source.digest) return { runs: [...runs, entry] }
    if (entry.kind !== 'cast')
      return { runs: [...runs, entry], unfinished: unfinished?.find ? null : unfinished }
    // Bringing the offline run up to date doesn't push a model's aside.
    if (isUpkeep && runs.some((run) => run.id === current_run && run.model !== null))
      return { runs: [...runs, entry] }
    // An offline run doesn't finish what a model began.
    const stillUnfinished = model === null && unfinished?.profile ? unfinished : null
    const fills_from = result.rejected.length > 0 ? runsOfReaders(session).model?.id : undefined
    return { runs: [...runs, { ...entry, fills_from }], current_run: run_id, unfinished: stillUnfinished }
  })
}
