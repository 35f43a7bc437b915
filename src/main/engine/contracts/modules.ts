import type * as z from 'zod'
import type { Annotations, RunResult } from '../../../shared/contracts/run'
import type { Source, Unit, UnitRange, Warning } from '../../../shared/contracts/source'
import type { Model, ModelRequest } from './model'
import type { ReferenceSet, ReferenceSlot } from './references'

type Awaitable<T> = T | Promise<T>

/** `build` runs in prepare, with its own copy of its references, so what it refuses costs nothing. */
export interface Module<Built, Options = unknown> {
  key: string
  /** Without it, the module takes no options. */
  options?: z.ZodType<Options>
  slots?: Record<string, ReferenceSlot>
  usesModel?: boolean
  build(request: { options: Options; references: ReferenceSet }): Awaitable<Built>
}

export interface InputFile {
  /** The file's own name, without its folder. */
  name: string
  bytes: Uint8Array
}

/** Several files are the per-speaker tracks of one session. */
export type Reader = (
  files: InputFile[],
) => Promise<{ format: string; units: Unit[]; warnings: Warning[]; link?: string }>

export interface Chunk extends UnitRange {
  /** Counts from 1. */
  index: number
  units: readonly Unit[]
  annotations: Annotations
}

/** Ranges may overlap, but leave no gap. Annotation keys are namespaced, as in `dnd/scenes`. */
export interface PlanDraft {
  ranges: (UnitRange & { annotations?: Annotations })[]
  annotations?: Annotations
  warnings?: Warning[]
}

interface Invocation {
  source: Source
  signal: AbortSignal
  /** Null unless the module `usesModel`. */
  model: Model | null
}

/** Whether a chunk of this range would fit the context of every lane's model. It calls nothing. */
export type FitCheck = (range: UnitRange) => Promise<boolean>

export interface Chunker {
  /** Goes into manifests: identities and digests, never content. */
  metadata: Record<string, unknown>
  /** `retries` is how often a request with an unusable reply may be repeated. */
  plan(invocation: Invocation & { retries: number; fits?: FitCheck }): Awaitable<PlanDraft>
  /** The requests that `plan` would send. */
  requests?(source: Source, model: Pick<Model, 'budget'>): Promise<(UnitRange & { request: ModelRequest })[]>
}

type Extraction =
  /** The artifact is unchecked: the lane's validators judge it. */
  | { kind: 'candidate'; artifact: unknown; suggestions?: object[]; warnings?: Warning[] }
  | { kind: 'failed'; reasonCode: string; message: string }

export interface Extractor {
  /** Goes into manifests and checkpoint identity: identities and digests, never content. */
  metadata: Record<string, unknown>
  extract(invocation: Invocation & { chunk: Chunk }): Awaitable<Extraction>
  /** The request that `extract` would send. */
  request?(chunk: Chunk): ModelRequest
}

export interface ExtractorModule<Options = unknown> extends Module<Extractor, Options> {
  /** The kind of artifact, such as `dnd/spell-list`. It selects the lane's default stages. */
  artifact: string
}

export type ValidationResult =
  { kind: 'approved' } | { kind: 'rejected'; reasonCode: string; message: string }

/** `chunk` is null for what was merged or normalized. A chunk validator's subject is the chunk itself. */
export type Validator = (
  subject: unknown,
  context: { source: Source; chunk: Chunk | null },
) => ValidationResult

export type Merger = (accepted: { chunk: Chunk; artifact: unknown }[]) => unknown

export type Normalizer = (merged: unknown) => unknown

/** Paths are relative to the output folder, which they can't leave. */
export type Encoder = (result: RunResult) => { path: string; content: string }[]

/** By key. A module is loaded only when a pipeline names it. */
export type ModuleTable<M> = Record<string, () => Awaitable<M>>

export interface Registry {
  input: ModuleTable<Module<Reader>>
  chunk: ModuleTable<Module<Chunker>>
  extract: ModuleTable<ExtractorModule>
  /** A key begins with the stage that it judges: `chunk/` for chunks, `extract/` for artifacts. */
  validate: ModuleTable<Module<Validator>>
  merge: ModuleTable<Module<Merger>>
  normalize: ModuleTable<Module<Normalizer>>
  output: ModuleTable<Module<Encoder>>
  /** What a lane uses unless its config says otherwise, by kind of artifact. */
  laneDefaults: Record<string, { validators: string[]; merge: string; normalize: string }>
}
