import { join } from 'node:path'
import { version } from '../../../../package.json'
import type { Source } from '../../../shared/contracts/source'
import { digestOf, digestOfValue, hexOf } from '../../encoding/digest'
import { describeModule, type Lane, type Pipeline } from '../prepare'
import type { WorkspaceFolder } from './folder'
import type { ChunkOutcome } from './outcome'
import { type ParentRun, readLatestRun } from './parent-run'
import { seal } from './sealed'
import { WORKSPACE_VERSION } from '../prepare/workspace-settings'

/** The digest of each input, under a name that a warning can use to say which one changed. */
type Dependencies = Record<string, string>

/** Where one lane's work on one source is recorded. */
export interface LaneCheckpoint {
  lane: Lane
  sourceFolder: string
  folder: string
  dependencies: Dependencies
  identity: string
  /** The model and its address alone, without the settings that `the model` covers. */
  answeredBy: string
}

const shortDigest = (digest: string): string => hexOf(digest).slice(0, 16)
export const manifestName = (stage: string, lane: Lane): string => `${stage}/${lane.id}/manifest.json`
export const chunkName = (lane: Lane, chunk: number): string =>
  `extract/${lane.id}/chunk-${String(chunk).padStart(4, '0')}.json`

export function sourceFolderOf({ workspace, id, input }: Pipeline, source: Source): string | null {
  const name = `${input.key.replace(/[^\w.-]/g, '_')}-${shortDigest(source.digest)}`
  return workspace.checkpoints && join(workspace.checkpoints, id, name)
}

/** Only what can change an outcome counts: not a price, a time-out, a file's place or another lane. */
export function laneCheckpoint(
  sourceFolder: string,
  lane: Lane,
  input: { source: Source; planDigest: string; parentRunId: string | null },
): LaneCheckpoint {
  const { extract } = lane
  const profile = extract.model?.client.profile
  const dependencies: Dependencies = {
    'the transcript': input.source.digest,
    'the chunk plan': input.planDigest,
    'the parent run': digestOfValue(input.parentRunId),
    'the version of Notarius': digestOfValue([version, WORKSPACE_VERSION]),
    'the extractor': digestOfValue(describeModule(extract)),
    'the validators': digestOfValue(extract.validators.map(describeModule)),
    'the number of retries': digestOfValue(extract.retries),
    'the model': digestOfValue(
      profile
        ? [profile.base_url, profile.model, profile.context_tokens, profile.max_reply_tokens ?? null]
        : null,
    ),
  }
  if (profile) {
    dependencies['the kind of server'] = digestOfValue(profile.server ?? null)
    dependencies['the thinking setting'] = digestOfValue(profile.thinking ?? false)
  }
  for (const { provenance } of extract.references)
    dependencies[`the ${provenance.slot} reference`] = provenance.digest
  for (const [key, value] of Object.entries(extract.built.metadata)) {
    dependencies[`the extractor's ${key}`] = digestOfValue(value)
  }
  const identity = digestOfValue(dependencies)
  const answeredBy = digestOfValue(profile ? [profile.base_url, profile.model] : null)
  return {
    lane,
    sourceFolder,
    folder: join(sourceFolder, shortDigest(identity)),
    dependencies,
    identity,
    answeredBy,
  }
}

export function digestOfOutput({ artifact }: ChunkOutcome): string {
  return digestOf(JSON.stringify(artifact))
}

export function writeOutcome(
  folder: WorkspaceFolder,
  { lane, identity }: LaneCheckpoint,
  chunk: number,
  outcome: ChunkOutcome,
): Promise<void> {
  const isPaid = lane.extract.model !== null
  const kept =
    isPaid || outcome.suggestions.length === 0
      ? outcome
      : { ...outcome, suggestions: [], suggestions_withheld: true }
  // Only a model's answers are flushed to disk, since offline work is free to repeat.
  return folder.json(chunkName(lane, chunk), seal(`${identity} ${chunk}`, kept), { durable: isPaid })
}

export function writeStageManifest(
  folder: WorkspaceFolder,
  { lane, identity, dependencies, answeredBy }: LaneCheckpoint,
  stage: 'extract' | 'merge' | 'normalize',
  state: { run_id: string; status: string } & Record<string, unknown>,
): Promise<void> {
  const manifest = {
    schema_version: WORKSPACE_VERSION,
    stage,
    lane: lane.id,
    module: lane[stage].key,
    identity,
    dependencies,
    answered_by: answeredBy,
    updated_at: new Date().toISOString(),
    ...state,
  }
  return folder.json(manifestName(stage, lane), manifest, {
    durable: stage === 'extract' && lane.extract.model !== null,
  })
}

/** The last run that this pipeline finished on this source, if the workspace recorded one. */
export async function latestResult(pipeline: Pipeline, source: Source): Promise<ParentRun | null> {
  const folder = sourceFolderOf(pipeline, source)
  return folder === null ? null : readLatestRun(folder, source.digest)
}
