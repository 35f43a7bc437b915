import * as z from 'zod'
import { usageSchema } from './model'
import { unitRangeSchema } from './source'

export const MANIFEST_VERSION = 'notarius.run-manifest.v1'

export const chunkCacheModes = ['auto', 'bypass', 'refresh'] as const
export type ChunkCacheMode = (typeof chunkCacheModes)[number]

const metadata = z.record(z.string(), z.unknown())

export const referenceProvenanceSchema = z.object({
  /** What it was bound to, such as `spells.extract`. */
  target: z.string(),
  slot: z.string(),
  origin: z.string(),
  media_type: z.string(),
  size_bytes: z.int(),
  digest: z.string(),
})
export type ReferenceProvenance = z.infer<typeof referenceProvenanceSchema>

export const profileIdentitySchema = z.object({ name: z.string(), origin: z.string(), model: z.string() })
export type ProfileIdentity = z.infer<typeof profileIdentitySchema>

export const planProducerSchema = z.object({
  module: z.string(),
  llm_profile: profileIdentitySchema.nullable(),
  references: z.array(referenceProvenanceSchema),
  metadata,
})
export type PlanProducer = z.infer<typeof planProducerSchema>

export const chunkRecordSchema = unitRangeSchema.extend({
  /** Counts from 1. */
  chunk: z.int(),
  status: z.enum(['accepted', 'rejected']),
  /** Taken from a checkpoint, and not asked for again. */
  reused: z.boolean(),
  attempts: z.int(),
  /** One for each attempt that failed. */
  reason_codes: z.array(z.string()),
  usage: usageSchema,
  duration_ms: z.number(),
})
export type ChunkRecord = z.infer<typeof chunkRecordSchema>

export const laneRecordSchema = z.object({
  id: z.string(),
  module: z.string(),
  llm_profile: profileIdentitySchema.nullable(),
  retries: z.int(),
  validators: z.array(z.string()),
  /** The extractor's own identity: prompt and schema hashes, the catalog's digest and ids. */
  metadata,
  chunks: z.array(chunkRecordSchema),
  output_digest: z.string().nullable(),
})
export type LaneRecord = z.infer<typeof laneRecordSchema>

/** Identities and digests, never content. */
export const manifestSchema = z.object({
  schema_version: z.literal(MANIFEST_VERSION),
  run_id: z.string(),
  /** The run whose rejected chunks this one tried again. */
  parent_run_id: z.string().nullable(),
  notarius_version: z.string(),
  status: z.enum(['succeeded', 'succeeded_with_rejections', 'failed', 'cancelled']),
  started_at: z.string(),
  finished_at: z.string(),
  timings_ms: z.record(z.string(), z.number()),
  pipeline: z.object({ id: z.string(), digest: z.string() }),
  source: z.object({ digest: z.string(), format: z.string(), unit_count: z.int() }),
  references: z.array(referenceProvenanceSchema),
  chunk_plan: z.object({
    mode: z.enum(chunkCacheModes),
    action: z.enum(['generated', 'reused', 'refreshed', 'bypassed']),
    source_digest: z.string(),
    plan_digest: z.string(),
    schema_version: z.string(),
    requested_module: z.string(),
    producer: planProducerSchema,
    miss_reason: z.string().nullable(),
  }),
  lanes: z.array(laneRecordSchema),
  /** What this run itself spent, its chunker included. */
  usage: usageSchema,
  /** The same with the runs that it continued or tried again: what the whole result cost. */
  total_usage: usageSchema.optional(),
  resume: z.object({ requested: z.boolean(), reused_chunks: z.int(), invalidated: z.array(z.string()) }),
})
export type Manifest = z.infer<typeof manifestSchema>
