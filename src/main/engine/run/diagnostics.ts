import { extname } from 'node:path'
import { version } from '../../../../package.json'
import type { Failure } from '../../../shared/contracts/errors'
import type { Manifest } from '../../../shared/contracts/manifest'
import type { RunResult } from '../../../shared/contracts/run'
import { provenanceOf } from '../prepare'
import type { Run } from './context'
import { WORKSPACE_VERSION } from '../prepare/workspace-settings'

function report(run: Run, name: string, content: object): Promise<void> | undefined {
  return run.diagnostics?.json(name, { schema_version: WORKSPACE_VERSION, ...content })
}

/** Written first, so that a run that is killed still says what it was. */
export async function recordStart(run: Run): Promise<void> {
  const { pipeline, options } = run
  await Promise.all([
    report(run, 'invocation.json', {
      run_id: run.id,
      started_at: run.startedAt.toISOString(),
      notarius_version: version,
      config: pipeline.config.file?.path ?? null,
      pipeline: pipeline.id,
      lanes: pipeline.lanes.map(({ id }) => id),
      resume: options.resume ?? false,
      parent_run_id: options.retryRejected?.run_id ?? null,
    }),
    run.diagnostics && report(run, 'effective-config.json', effectiveConfig(run)),
    report(run, 'resolved-pipeline.json', { digest: pipeline.digest, pipeline: pipeline.description }),
    report(run, 'resolved-references.json', { references: provenanceOf(pipeline.references) }),
    ...pipeline.references.map(({ reference, provenance }) =>
      run.debug?.write(
        `references/${provenance.target}.${provenance.slot}${extname(reference.name)}`,
        reference.bytes,
      ),
    ),
  ])
}

function effectiveConfig({ pipeline: { config, planCache } }: Run): object {
  const { file, assumedContexts, ...settings } = config
  const chunk_cache = { mode: planCache.mode, directory: 'folder' in planCache ? planCache.folder : null }
  const withoutContent = (key: string, value: unknown): unknown =>
    // A reference may be held in memory, and an address may have a token in its query.
    typeof value !== 'string'
      ? value
      : key === 'text'
        ? undefined
        : key === 'base_url'
          ? value.split(/[?#]/)[0]
          : value
  return JSON.parse(
    JSON.stringify({ ...settings, workspace: { ...settings.workspace, chunk_cache } }, withoutContent),
  ) as object
}

export async function recordSuccess(run: Run, result: RunResult): Promise<void> {
  await Promise.all(run.pendingWrites)
  const { rejected, glossary_observations: glossary } = result
  const notable =
    run.warnings.length + run.contentWarnings.length + rejected.length + glossary.high_severity.length > 0
  if (!notable && !run.pipeline.workspace.keepCleanRuns) return run.diagnostics?.remove()
  await recordEnd(run, result.manifest, {
    status: result.manifest.status,
    // A rejection's message and candidate quote the transcript.
    rejections: rejected.map(({ lane, chunk, validator, reason_code, attempts }) => ({
      lane,
      chunk,
      validator,
      reason_code,
      attempts,
    })),
    high_severity_conflicts: glossary.high_severity.length,
  })
}

/** `manifest` is null for a run that ended before it had a chunk plan. */
export async function recordFailure(
  run: Run,
  manifest: Manifest | null,
  { code, message }: Failure,
): Promise<void> {
  await Promise.all(run.pendingWrites)
  const mayQuote =
    code === 'unexpected' ||
    (run.stage === 'source' && !['not_found', 'read_failed', 'too_large'].includes(code))
  const cause = mayQuote ? 'The message is left out, as it may quote the transcript.' : message
  await run.diagnostics?.write('error.log', `${new Date().toISOString()} ${run.stage} ${code}: ${cause}\n`)
  await run.debug?.write('error.log', `${message}\n`)
  await recordEnd(run, manifest, {
    status: code === 'cancelled' ? code : 'failed',
    stage: run.stage,
    error_code: code,
  })
}

async function recordEnd(run: Run, manifest: Manifest | null, summary: object): Promise<void> {
  const warnings = [...run.warnings, ...run.contentWarnings.map(({ message, ...place }) => place)]
  await Promise.all([
    manifest && run.diagnostics?.json('run-manifest.json', manifest),
    report(run, 'warnings.json', { warnings }),
    report(run, 'run-report.json', {
      run_id: run.id,
      ...summary,
      chunk_plan: run.planDecisions,
      timings_ms: run.timings,
    }),
  ])
}
