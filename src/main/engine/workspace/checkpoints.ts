import { readdir } from 'node:fs/promises'
import { join } from 'node:path'
import * as z from 'zod'
import { version } from '../../../../package.json'
import { counted } from '../../../shared/names'
import { type RunResult, runResultSchema } from '../../../shared/run'
import type { Source } from '../../../shared/source'
import { digestOf, digestOfValue, hexOf } from '../../encoding/digest'
import type { Chunk } from '../contracts/modules'
import { describeModule, type Lane, type Pipeline } from '../prepare'
import { type Outcome, outcomeSchema } from '../run/outcome'
import type { WorkspaceFolder } from './folder'
import { readRecord } from './records'
import { WORKSPACE_VERSION } from './settings'

/** Digests by what they stand for, in words, so that a run can say which one changed. */
type Dependencies = Record<string, string>

/** Where one lane's work on one source is recorded. */
export interface LaneCheckpoint {
  lane: Lane
  sourceFolder: string
  folder: string
  dependencies: Dependencies
  identity: string
}

const stageManifestSchema = z.object({
  identity: z.string(),
  dependencies: z.record(z.string(), z.string()),
  updated_at: z.string(),
})

// Each record proves itself, so it is sound before its stage ends, and whichever process wrote it.
const sealedSchema = z.object({ digest: z.string(), content: z.unknown() })

const prefix = (digest: string): string => hexOf(digest).slice(0, 16)
const manifestName = (stage: string, lane: Lane): string => `${stage}/${lane.id}/manifest.json`
const chunkName = (lane: Lane, chunk: number): string =>
  `extract/${lane.id}/chunk-${String(chunk).padStart(4, '0')}.json`
const RESULT_NAME = 'output/result.json'

export function sourceFolderOf({ workspace, id, input }: Pipeline, source: Source): string | null {
  const name = `${input.key.replace(/[^\w.-]/g, '_')}-${prefix(source.digest)}`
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
  for (const { provenance } of extract.references)
    dependencies[`the ${provenance.slot} reference`] = provenance.digest
  for (const [key, value] of Object.entries(extract.built.metadata)) {
    dependencies[`the extractor's ${key}`] = digestOfValue(value)
  }
  const identity = digestOfValue(dependencies)
  return { lane, sourceFolder, folder: join(sourceFolder, prefix(identity)), dependencies, identity }
}

interface Recorded {
  outcomes: Map<number, Outcome>
  /** Why earlier work isn't reused, in sentences. */
  invalidated: string[]
}

export async function readOutcomes(checkpoint: LaneCheckpoint, chunks: readonly Chunk[]): Promise<Recorded> {
  const { lane, folder, identity } = checkpoint
  const outcomes = new Map<number, Outcome>()
  const manifest = await readRecord(
    join(folder, manifestName('extract', lane)),
    WORKSPACE_VERSION,
    stageManifestSchema,
  )
  if (!manifest.ok && manifest.fault === 'absent')
    return { outcomes, invalidated: await whatChanged(checkpoint) }
  if (!manifest.ok || manifest.value.identity !== identity) {
    const cause =
      !manifest.ok && manifest.fault === 'other_schema' ? 'from another version of Notarius' : 'damaged'
    return { outcomes, invalidated: [`Lane ${lane.id} starts again: its checkpoint manifest is ${cause}.`] }
  }
  let damaged = 0
  for (const { index } of chunks) {
    const record = await readSealed(
      join(folder, chunkName(lane, index)),
      `${identity} ${index}`,
      outcomeSchema,
    )
    if (record === 'damaged') damaged++
    else if (record !== 'absent') outcomes.set(index, record)
  }
  const invalidated = `Lane ${lane.id} has ${counted(damaged, 'damaged checkpoint')}. That work is done again.`
  return { outcomes, invalidated: damaged > 0 ? [invalidated] : [] }
}

/** Compares with the lane's latest checkpoint under any other identity. */
async function whatChanged({ lane, sourceFolder, dependencies }: LaneCheckpoint): Promise<string[]> {
  let latest: z.infer<typeof stageManifestSchema> | null = null
  const siblings = await readdir(sourceFolder).catch(() => [])
  for (const sibling of siblings) {
    const path = join(sourceFolder, sibling, manifestName('extract', lane))
    const manifest = await readRecord(path, WORKSPACE_VERSION, stageManifestSchema)
    if (manifest.ok && manifest.value.updated_at > (latest?.updated_at ?? '')) latest = manifest.value
  }
  if (!latest)
    return siblings.length > 0 ? [`Lane ${lane.id} has no checkpoint: earlier runs had other lanes.`] : []
  const before = latest.dependencies
  const changed = Object.keys({ ...dependencies, ...before }).filter(
    (key) => before[key] !== dependencies[key],
  )
  return changed.length > 0
    ? [`Lane ${lane.id} starts again, because of a change in ${changed.join(', ')}.`]
    : []
}

export function writeOutcome(
  folder: WorkspaceFolder,
  { lane, identity }: LaneCheckpoint,
  chunk: number,
  outcome: Outcome,
): Promise<void> {
  // Only what was paid for is worth the wait for the disk.
  const durable = lane.extract.model !== null
  return folder.json(chunkName(lane, chunk), sealed(`${identity} ${chunk}`, outcome), { durable })
}

export function writeStageManifest(
  folder: WorkspaceFolder,
  { lane, identity, dependencies }: LaneCheckpoint,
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
    updated_at: new Date().toISOString(),
    ...state,
  }
  return folder.json(manifestName(stage, lane), manifest, {
    durable: stage === 'extract' && lane.extract.model !== null,
  })
}

export function writeLatestResult(sourceFolder: WorkspaceFolder, result: RunResult): Promise<void> {
  return sourceFolder.json(RESULT_NAME, sealed(result.manifest.source.digest, result))
}

/** The last run that this pipeline finished on this source, if the workspace recorded one. */
export async function latestResult(pipeline: Pipeline, source: Source): Promise<RunResult | null> {
  const folder = sourceFolderOf(pipeline, source)
  const record = folder
    ? await readSealed(join(folder, RESULT_NAME), source.digest, runResultSchema)
    : 'absent'
  return typeof record === 'string' ? null : record
}

/** The digest covers the owner too, so a record that was moved or copied to another place is damaged. */
function sealed(owner: string, content: unknown): z.infer<typeof sealedSchema> & { schema_version: string } {
  return {
    schema_version: WORKSPACE_VERSION,
    digest: digestOf(`${owner} ${JSON.stringify(content)}`),
    content,
  }
}

async function readSealed<T extends object>(
  path: string,
  owner: string,
  schema: z.ZodType<T>,
): Promise<T | 'absent' | 'damaged'> {
  const record = await readRecord(path, WORKSPACE_VERSION, sealedSchema)
  if (!record.ok) return record.fault === 'absent' ? 'absent' : 'damaged'
  const { digest, content } = record.value
  return (digest === sealed(owner, content).digest && schema.safeParse(content).data) || 'damaged'
}
