import { dirname, resolve } from 'node:path'
import { NotariusError } from '../../../shared/contracts/errors'
import { limits } from '../../../shared/contracts/limits'
import type { ChunkCacheMode } from '../../../shared/contracts/manifest'
import type { ModelProfile } from '../../../shared/contracts/model'
import { describeProblem, listProblems, type Problem } from '../../encoding/problems'
import { decodeText } from '../../encoding/text'
import type { YamlFile } from '../../encoding/yaml'
import { readLimited } from '../../storage/read'

/** An absolute path, or content held in memory, whose name gives its media type. */
export type Binding = string | { name: string; text: string }
export type ReferenceBindings = Record<string, Binding>

export interface StageConfig {
  module?: string
  options?: Record<string, unknown>
  references?: ReferenceBindings
  /** Replaces the stage's default chain. */
  validators?: { module: string; options?: Record<string, unknown> }[]
  llm_profile?: string
  retries?: number
}

export interface LaneConfig {
  references?: ReferenceBindings
  extract: StageConfig & { module: string }
  merge?: StageConfig
  normalize?: StageConfig
}

export interface PipelineConfig {
  input?: StageConfig
  chunk?: StageConfig
  references?: ReferenceBindings
  artifacts: Record<string, LaneConfig>
  output?: StageConfig
}

export interface WorkspaceConfig {
  directory?: string
  diagnostics?: { enabled?: boolean; retention?: 'auto' | 'always' | 'never' }
  resume?: { enabled?: boolean }
  debug?: { enabled?: boolean }
  chunk_cache?: { mode?: ChunkCacheMode; directory?: string }
}

/** Plain data in the file's own shape, with absolute paths. A caller may change it before opening a pipeline. */
export interface Config {
  version: 1
  llm_profiles: Record<string, ModelProfile>
  workspace: WorkspaceConfig
  pipelines: Record<string, PipelineConfig>
  /** The profiles that state no context size, so that theirs is only the default. */
  assumedContexts?: string[]
  /** The file that it came from, so that an error can give a line. */
  file?: { path: string; text: string }
}

export async function loadConfig(path: string): Promise<Config> {
  const file = { path, text: await decodeText(await readLimited(path, limits.referenceBytes, 'a config')) }
  const { value, document } = await parse(file)
  const { llm_profiles: written = {} } = document.toJS() as Partial<Config>
  const assumedContexts = Object.keys(written).filter((name) => !written[name]?.context_tokens)
  const config: Config = { ...value, assumedContexts, file }
  const absolute = (relative: string): string => resolve(dirname(path), relative)

  for (const holder of [config.workspace, config.workspace.chunk_cache]) {
    if (holder?.directory) holder.directory = absolute(holder.directory)
  }
  for (const pipeline of Object.values(config.pipelines)) {
    const lanes = Object.values(pipeline.artifacts)
    const stages = lanes.flatMap(({ extract, merge, normalize }) => [extract, merge, normalize])
    for (const holder of [pipeline, pipeline.chunk, ...lanes, ...stages]) {
      const bindings = holder?.references ?? {}
      for (const [slot, bound] of Object.entries(bindings)) {
        if (typeof bound === 'string') bindings[slot] = absolute(bound)
      }
    }
  }
  return config
}

async function parse(file: { path: string; text: string }): Promise<YamlFile<Config>> {
  const [{ parseYaml }, { configSchema }] = await Promise.all([
    import('../../encoding/yaml'),
    import('./schema'),
  ])
  return parseYaml(file.text, file.path, configSchema)
}

/** What is wrong at places in a config, before the lines are known. */
export class ConfigProblems extends Error {
  readonly problems: Problem[]

  constructor(...problems: Problem[]) {
    super(listProblems(problems, (problem) => describeProblem('The config', problem)))
    this.problems = problems
  }

  async locatedIn({ file }: Config): Promise<NotariusError> {
    const { message } = file ? (await parse(file)).errorAt(...this.problems) : this
    return new NotariusError('bad_config', message)
  }
}

/** A table's own entry, so that a name such as "constructor" finds nothing. */
export function entryOf<T>(table: Record<string, T>, key: string): T | undefined {
  return Object.hasOwn(table, key) ? table[key] : undefined
}
