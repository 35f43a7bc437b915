import * as z from 'zod'
import { chunkCacheModes } from '../../../shared/contracts/manifest'
import { modelProfileSchema } from '../../../shared/contracts/model'

// Pipeline and lane ids become folder names.
const id = z
  .string()
  .regex(
    /^[\p{L}\p{N}][\p{L}\p{N}_.-]{0,63}$/u,
    'a name has up to 64 letters, digits, dots, dashes and underscores, and begins with a letter or digit',
  )
const path = z.string().min(1, 'expected a path')
const references = z.record(z.string(), path).optional()
const module = z.strictObject({ module: z.string(), options: z.record(z.string(), z.unknown()).optional() })
const validators = z
  .array(z.preprocess((entry) => (typeof entry === 'string' ? { module: entry } : entry), module))
  .optional()
const stage = module.extend({ references, validators })
const modelStage = stage.extend({
  llm_profile: z.string().optional(),
  retries: z.int().min(0).max(10).optional(),
})

const lane = z.strictObject({
  references,
  extract: modelStage,
  merge: stage.partial().optional(),
  normalize: stage.partial().optional(),
})

const pipeline = z.strictObject({
  input: module.partial().optional(),
  chunk: modelStage.partial().optional(),
  references,
  artifacts: z.record(id, lane).refine((lanes) => Object.keys(lanes).length > 0, 'needs at least one lane'),
  output: module.partial().optional(),
})

const feature = z.strictObject({ enabled: z.boolean().optional() })

const workspace = z.strictObject({
  directory: path.optional(),
  diagnostics: feature.extend({ retention: z.enum(['auto', 'always', 'never']).optional() }).optional(),
  resume: feature.optional(),
  debug: feature.optional(),
  chunk_cache: z
    .strictObject({ mode: z.enum(chunkCacheModes).optional(), directory: path.optional() })
    .optional(),
})

export const configSchema = z.strictObject({
  version: z.literal(1),
  llm_profiles: z.record(z.string(), modelProfileSchema).default({}),
  workspace: workspace.default({}),
  pipelines: z
    .record(id, pipeline)
    .refine((pipelines) => Object.keys(pipelines).length > 0, 'needs at least one pipeline'),
})
