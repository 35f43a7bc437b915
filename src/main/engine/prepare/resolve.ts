import type { KeyPath } from '../../../shared/contracts/key-path'
import { NotariusError } from '../../../shared/contracts/errors'
import type { ModelProfile } from '../../../shared/contracts/model'
import { checkShape } from '../../encoding/problems'
import { type Config, ConfigProblems, entryOf, type PipelineConfig, type StageConfig } from '../config'
import type {
  Chunker,
  Encoder,
  Extractor,
  Merger,
  Module,
  ModuleTable,
  Normalizer,
  Reader,
  Registry,
  Validator,
} from '../contracts/modules'
import type { ReferenceSlot } from '../contracts/references'
import { refuseUnknownSlots, type BindingScope } from './references'

export interface ChosenModule<Built> {
  module: Module<Built>
  options: unknown
}

export interface ResolvedStage<Built> extends ChosenModule<Built> {
  /** Such as `chunk` or `spells.extract`. */
  target: string
  validators: ChosenModule<Validator>[]
  retries: number
  profile: { name: string; settings: ModelProfile } | null
  slots: Record<string, ReferenceSlot>
  /** The most specific first. */
  scopes: BindingScope[]
}

interface ResolvedPipeline {
  id: string
  input: ChosenModule<Reader>
  chunk: ResolvedStage<Chunker>
  lanes: {
    id: string
    extract: ResolvedStage<Extractor>
    merge: ResolvedStage<Merger>
    normalize: ResolvedStage<Normalizer>
  }[]
  output: ChosenModule<Encoder>
}

export interface Selection {
  pipeline?: string
  /** The lanes to run; all of them if absent. */
  only?: string | readonly string[]
  /** Paths by slot. They outrank every binding in the config. */
  references?: Record<string, string>
}

/** Turns a config's names into modules, options and profiles. It reads no file and builds nothing. */
export async function resolvePipeline(
  config: Config,
  selection: Selection,
  registry: Registry,
  glossarySlot: ReferenceSlot,
): Promise<ResolvedPipeline> {
  const [id, pipeline] = selectPipeline(config, selection.pipeline)
  const at = ['pipelines', id]
  const overrides: BindingScope = { bindings: selection.references, at: null }
  const pipelineScope: BindingScope = { bindings: pipeline.references, at }

  async function stage<Built>(
    target: string,
    table: ModuleTable<Module<Built>>,
    given: StageConfig & { module: string },
    stageAt: KeyPath,
    outer: BindingScope[],
  ): Promise<ResolvedStage<Built>> {
    const chosen = await choose(table, given, stageAt)
    const judging = Object.entries(registry.validate).filter(
      ([key]) => key.startsWith('chunk/') === (target === 'chunk'),
    )
    const validators: ChosenModule<Validator>[] = []
    for (const [i, entry] of (given.validators ?? []).entries()) {
      validators.push(await choose(Object.fromEntries(judging), entry, [...stageAt, 'validators', i]))
    }
    const slots = Object.fromEntries(
      [chosen, ...validators].flatMap(({ module }) => Object.entries(module.slots ?? {})),
    )
    if (chosen.module.usesModel || target.endsWith('.extract')) slots.glossary = glossarySlot
    const own: BindingScope = { bindings: given.references, at: stageAt }
    refuseUnknownSlots(own, Object.keys(slots))
    const profile = chooseProfile(config, given, chosen.module.usesModel ?? false, stageAt)
    const scopes = [overrides, own, ...outer]
    return { ...chosen, target, validators, retries: given.retries ?? 0, profile, slots, scopes }
  }

  const input = await choose(registry.input, { module: 'auto', ...pipeline.input }, [...at, 'input'])
  const chunkConfig = { module: 'generic', ...pipeline.chunk }
  const chunk = await stage('chunk', registry.chunk, chunkConfig, [...at, 'chunk'], [pipelineScope])
  const lanes: ResolvedPipeline['lanes'] = []
  const slots = Object.keys(chunk.slots)
  for (const [laneId, lane] of Object.entries(pipeline.artifacts)) {
    const laneAt = [...at, 'artifacts', laneId]
    const laneScope: BindingScope = { bindings: lane.references, at: laneAt }
    const { artifact } = await load(registry.extract, lane.extract.module, [...laneAt, 'extract'])
    const defaults = registry.laneDefaults[artifact]
    if (!defaults) throw new Error(`The registry has no default stages for ${artifact}.`)
    const laneStage = <Built>(
      name: string,
      table: ModuleTable<Module<Built>>,
      given: StageConfig & { module: string },
    ): Promise<ResolvedStage<Built>> =>
      stage(`${laneId}.${name}`, table, given, [...laneAt, name], [laneScope, pipelineScope])
    const validators = lane.extract.validators ?? defaults.validators.map((module) => ({ module }))
    const stages = {
      extract: await laneStage('extract', registry.extract, { ...lane.extract, validators }),
      merge: await laneStage('merge', registry.merge, { module: defaults.merge, ...lane.merge }),
      normalize: await laneStage('normalize', registry.normalize, {
        module: defaults.normalize,
        ...lane.normalize,
      }),
    }
    const laneSlots = Object.values(stages).flatMap((resolved) => Object.keys(resolved.slots))
    refuseUnknownSlots(laneScope, laneSlots)
    slots.push(...laneSlots)
    lanes.push({ id: laneId, ...stages })
  }
  refuseUnknownSlots(pipelineScope, slots)
  refuseUnknownSlots(overrides, slots)
  const output = await choose(registry.output, { module: 'json', ...pipeline.output }, [...at, 'output'])
  return { id, input, chunk, lanes: selectLanes(id, lanes, selection.only), output }
}

function selectPipeline(config: Config, wanted: string | undefined): [string, PipelineConfig] {
  const entries = Object.entries(config.pipelines)
  const [match, ...others] = entries.filter(([id]) => wanted === undefined || id === wanted)
  if (match && others.length === 0) return match
  const cause = match ? 'has several pipelines' : `has no pipeline "${wanted}"`
  throw new NotariusError(
    'pipeline_not_chosen',
    `${config.file?.path ?? 'The config'} ${cause}. Choose one of: ${entries.map(([id]) => id).join(', ')}.`,
  )
}

function selectLanes<Lane extends { id: string }>(
  pipelineId: string,
  lanes: Lane[],
  only: Selection['only'],
): Lane[] {
  const wanted = [only ?? []].flat()
  const ids = lanes.map(({ id }) => id)
  const unknown = wanted.find((id) => !ids.includes(id))
  if (unknown !== undefined) {
    throw new NotariusError(
      'bad_config',
      `The pipeline ${pipelineId} has no lane "${unknown}". Its lanes are: ${ids.join(', ')}.`,
    )
  }
  return wanted.length > 0 ? lanes.filter(({ id }) => wanted.includes(id)) : lanes
}

async function load<M>(table: ModuleTable<M>, key: string, at: KeyPath): Promise<M> {
  const loader = entryOf(table, key)
  if (loader) return loader()
  throw new ConfigProblems({
    path: [...at, 'module'],
    message: `there is no module "${key}" for this stage. Use one of: ${Object.keys(table).join(', ')}.`,
  })
}

async function choose<Built>(
  table: ModuleTable<Module<Built>>,
  { module: key, options = {} }: { module: string; options?: Record<string, unknown> },
  at: KeyPath,
): Promise<ChosenModule<Built>> {
  const module = await load(table, key, at)
  if (!module.options) {
    const [option] = Object.keys(options)
    if (option === undefined) return { module, options: {} }
    throw new ConfigProblems({ path: [...at, 'options', option], message: `${key} takes no options.` })
  }
  const checked = checkShape(module.options, options)
  if (checked.ok) return { module, options: checked.value }
  throw new ConfigProblems(
    ...checked.problems
      .slice(0, 100)
      .map(({ path, message }) => ({ path: [...at, 'options', ...path], message })),
  )
}

function chooseProfile(
  { llm_profiles: profiles }: Config,
  stage: StageConfig,
  usesModel: boolean,
  at: KeyPath,
): ResolvedStage<unknown>['profile'] {
  if (!usesModel && stage.llm_profile === undefined) return null
  const names = Object.keys(profiles)
  const name = stage.llm_profile ?? (names.length === 1 ? names[0] : undefined)
  const settings = name === undefined ? undefined : entryOf(profiles, name)
  if (name !== undefined && settings) return usesModel ? { name, settings } : null
  const cause = name === undefined ? `${stage.module} needs a model` : `there is no profile "${name}"`
  const remedy = names.length > 0 ? `Name one of: ${names.join(', ')}` : 'Add one under llm_profiles'
  throw new ConfigProblems({ path: [...at, 'llm_profile'], message: `${cause}. ${remedy}.` })
}
