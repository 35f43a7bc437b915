import { join } from 'node:path'
import * as z from 'zod'
import { manifestSchema } from '../../../shared/contracts/manifest'
import { type RunResult, runResultSchema } from '../../../shared/contracts/run'
import type { WorkspaceFolder } from './folder'
import { readSealed, seal } from './sealed'

const NAME = 'output/result.json'

const parentRunSchema = runResultSchema.omit({ glossary_observations: true }).extend({
  manifest: manifestSchema.pick({
    source: true,
    chunk_plan: true,
    lanes: true,
    usage: true,
    total_usage: true,
  }),
  /** The offline lanes whose suggestions were left out. */
  withheld_suggestions: z.array(z.string()).optional(),
})

/** What it takes to try a run's rejections again. A whole result will do. */
export type ParentRun = z.infer<typeof parentRunSchema>

/** Stores only what a retry needs. Offline suggestions are left out: they quote the transcript, and are free to find again. */
export function writeLatestRun(sourceFolder: WorkspaceFolder, result: RunResult): Promise<void> {
  const { source, chunk_plan, lanes, usage, total_usage } = result.manifest
  const offline = lanes.filter(({ llm_profile }) => !llm_profile).map(({ id }) => id)
  const parent: ParentRun = {
    run_id: result.run_id,
    artifacts: result.artifacts,
    rejected: result.rejected,
    suggestions: result.suggestions.filter(({ lane }) => !offline.includes(lane)),
    withheld_suggestions: offline.filter((id) => result.suggestions.some(({ lane }) => lane === id)),
    warnings: result.warnings.filter(({ chunk }) => chunk !== undefined),
    chunks: result.chunks,
    manifest: { source, chunk_plan, lanes, usage, total_usage },
  }
  return sourceFolder.json(NAME, seal(source.digest, parent))
}

export async function readLatestRun(sourceFolder: string, sourceDigest: string): Promise<ParentRun | null> {
  const record = await readSealed(join(sourceFolder, NAME), sourceDigest, parentRunSchema)
  return typeof record === 'string' ? null : record
}
