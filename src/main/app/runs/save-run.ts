import { omit } from 'es-toolkit'
import type { RunInputs } from '../../../shared/contracts/campaign'
import type { ReferenceProvenance } from '../../../shared/contracts/manifest'
import type { Usage } from '../../../shared/contracts/model'
import type { RunResult } from '../../../shared/contracts/run'
import type { CampaignFolder } from '../../campaign/folder'
import { runFormat } from '../../campaign/formats'
import { runsOfReaders } from '../../campaign/readers'
import { readRun, sessionPath, updateSession } from '../../campaign/sessions'
import type { kindSought } from '../../records'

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

/** A job that was stopped and continued is one run, whose manifest has what all its legs cost. */
function withJobsCost(result: RunResult, spent: Usage): RunResult {
  const { total_usage = spent } = result.manifest
  const total = total_usage.requests > spent.requests ? total_usage : spent
  return { ...result, manifest: { ...result.manifest, usage: spent, total_usage: total } }
}

export function contentOf({ manifest, artifacts, suggestions, rejected }: RunResult): string {
  return JSON.stringify([manifest.source.digest, manifest.lanes[0]?.module, artifacts, suggestions, rejected])
}

/** A model's run comes with what its job `spent`, and ends that job. An offline one has its `inputs`. */
export function saveRun(
  campaign: CampaignFolder,
  id: string,
  result: RunResult,
  kind: ReturnType<typeof kindSought>,
  { isUpkeep, inputs, spent }: { isUpkeep: boolean; inputs?: RunInputs; spent?: Usage },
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
    const { runs, source_digest, current_run } = session
    const jobs = spent ? omit(session.jobs ?? {}, [kind.name]) : session.jobs
    // The transcript may have been replaced while the run was under way, and upkeep doesn't push a model's run aside.
    const becomesCurrent =
      kind.name === 'cast' &&
      source_digest === source.digest &&
      !(isUpkeep && runs.some((run) => run.id === current_run && run.model !== null))

    const last = runs.findLast((run) => run.kind === kind.name && run.model !== null)
    if (spent?.requests === 0 && last?.model === model) {
      const earlier = await readRun(campaign, id, last.id).catch(() => null)
      if (earlier && contentOf(earlier) === contentOf(result))
        return { jobs, current_run: becomesCurrent ? last.id : current_run }
    }
    await campaign.write(
      sessionPath(campaign, id, 'runs', `${run_id}.json`),
      runFormat,
      withoutLocalPaths(spent ? withJobsCost(result, spent) : result),
    )
    if (!becomesCurrent) return { jobs, runs: [...runs, entry] }
    const fills_from = result.rejected.length > 0 ? runsOfReaders(session).model?.id : undefined
    return { jobs, runs: [...runs, { ...entry, fills_from }], current_run: run_id }
  })
}
