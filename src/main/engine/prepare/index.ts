import type { ProfileIdentity, ReferenceProvenance } from '../../../shared/contracts/manifest'
import type { ModelProfile } from '../../../shared/contracts/model'
import { digestOfValue } from '../../encoding/digest'
import { type Config, ConfigProblems } from '../config'
import type { Chokepoint, GlossaryCheck } from '../contracts/glossary'
import type { ModelClient } from '../contracts/model'
import type {
  Chunker,
  Encoder,
  Extractor,
  Merger,
  Normalizer,
  Reader,
  Registry,
  Validator,
} from '../contracts/modules'
import { type CacheRequest, type PlanCache, planCacheOf } from './plan-cache'
import { type Workspace, workspaceOf } from './workspace-settings'
import { type BoundReference, copyOfReferences, ReferenceLoader } from './references'
import { type ChosenModule, type ResolvedStage, resolvePipeline, type Selection } from './resolve'

interface PreparedModule<Built> {
  key: string
  options: unknown
  built: Built
}

export interface Stage<Built> extends PreparedModule<Built> {
  validators: PreparedModule<Validator>[]
  retries: number
  model: { identity: ProfileIdentity; client: ModelClient } | null
  /** What the module and its validators were given. */
  references: BoundReference[]
  /** The engine's own reference, which no module sees. */
  glossary: { bound: BoundReference | null; chokepoint: Chokepoint }
}

export interface Lane {
  id: string
  extract: Stage<Extractor>
  merge: Stage<Merger>
  normalize: Stage<Normalizer>
}

/** Ready to run, on any number of transcripts. */
export interface Pipeline {
  id: string
  digest: string
  /** What the digest covers: modules, options, profiles and references, with no content. */
  description: unknown
  config: Config
  input: PreparedModule<Reader>
  chunk: Stage<Chunker>
  lanes: Lane[]
  output: PreparedModule<Encoder>
  references: BoundReference[]
  glossaryCheck: GlossaryCheck
  planCache: PlanCache
  workspace: Workspace
}

interface PrepareRequest extends Selection, CacheRequest {
  config: Config
  registry: Registry
  glossaryCheck: GlossaryCheck
  connect: (name: string, profile: ModelProfile) => Promise<ModelClient>
}

/** Everything that can be wrong with a config or a reference fails here, before anything is read or paid for. */
export async function preparePipeline(request: PrepareRequest): Promise<Pipeline> {
  try {
    return await prepare(request)
  } catch (error) {
    throw error instanceof ConfigProblems ? await error.locatedIn(request.config) : error
  }
}

async function prepare(request: PrepareRequest): Promise<Pipeline> {
  const { config } = request
  const workspace = workspaceOf(config.workspace)
  const planCache = planCacheOf(config.workspace, request)
  const resolved = await resolvePipeline(config, request, request.registry, request.glossaryCheck.slot)
  const loader = new ReferenceLoader()
  const references: BoundReference[] = []
  // Stages that name one profile share its client, and so its bound on concurrency.
  const clients = new Map<string, ModelClient>()

  async function modelOf({
    name,
    settings,
  }: {
    name: string
    settings: ModelProfile
  }): Promise<Stage<unknown>['model']> {
    const client = clients.get(name) ?? (await request.connect(name, settings))
    clients.set(name, client)
    return { client, identity: { name, origin: new URL(settings.base_url).origin, model: settings.model } }
  }

  async function buildStage<Built>(stage: ResolvedStage<Built>): Promise<Stage<Built>> {
    const bound = await loader.bind(stage.target, stage.slots, stage.scopes)
    references.push(...bound)
    const glossary = bound.find(({ provenance }) => provenance.slot === 'glossary') ?? null
    const given = bound.filter((reference) => reference !== glossary)
    const module = await build(stage, given)
    const validators: PreparedModule<Validator>[] = []
    for (const validator of stage.validators) validators.push(await build(validator, given))
    return {
      ...module,
      validators,
      retries: stage.retries,
      model: stage.profile && (await modelOf(stage.profile)),
      references: given,
      glossary: {
        bound: glossary,
        chokepoint: request.glossaryCheck.createChokepoint(glossary?.reference ?? null),
      },
    }
  }

  const input = await build(resolved.input, [])
  const chunk = await buildStage(resolved.chunk)
  const lanes: Lane[] = []
  for (const { id, extract, merge, normalize } of resolved.lanes) {
    lanes.push({
      id,
      extract: await buildStage(extract),
      merge: await buildStage(merge),
      normalize: await buildStage(normalize),
    })
  }
  const output = await build(resolved.output, [])

  const description = {
    id: resolved.id,
    input: describeModule(input),
    chunk: describeStage(chunk),
    lanes: lanes.map(({ id, extract, merge, normalize }) => ({
      id,
      extract: describeStage(extract),
      merge: describeStage(merge),
      normalize: describeStage(normalize),
    })),
    output: describeModule(output),
  }
  const digest = digestOfValue(description)
  return {
    id: resolved.id,
    digest,
    description,
    config,
    input,
    chunk,
    lanes,
    output,
    references,
    glossaryCheck: request.glossaryCheck,
    planCache,
    workspace,
  }
}

async function build<Built>(
  { module, options }: ChosenModule<Built>,
  references: readonly BoundReference[],
): Promise<PreparedModule<Built>> {
  const built = await module.build({
    options: structuredClone(options),
    references: copyOfReferences(references),
  })
  return { key: module.key, options, built }
}

export function describeModule({ key, options }: PreparedModule<unknown>): object {
  return { module: key, options }
}

export function provenanceOf(references: readonly BoundReference[]): ReferenceProvenance[] {
  return references.map(({ provenance }) => provenance)
}

function describeStage(stage: Stage<unknown>): object {
  const { bound: glossary } = stage.glossary
  return {
    ...describeModule(stage),
    validators: stage.validators.map(describeModule),
    retries: stage.retries,
    llm_profile: stage.model?.identity ?? null,
    references: provenanceOf(glossary ? [...stage.references, glossary] : stage.references),
  }
}
