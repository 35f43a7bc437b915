import { resolve } from 'node:path'
import type { Config } from '../../engine/config'
import type { CacheRequest } from '../../engine/prepare/plan-cache'
import { type Pipeline, preparePipeline } from '../../engine/prepare'
import type { Selection } from '../../engine/prepare/resolve'
import { glossaryCheck } from '../../glossary'
import { defaultOverlay } from '../../modules/dnd/catalog/books'
import { registry } from '../../modules/registry'

export { type Config, loadConfig } from '../../engine/config'
export type { Pipeline }

/** The offline extractor, with the published spell names. It has no workspace. */
export function builtInConfig(): Config {
  const spell_catalog = { name: 'published-spells.json', text: JSON.stringify(defaultOverlay()) }
  return {
    version: 1,
    llm_profiles: {},
    workspace: {},
    pipelines: {
      'dnd-session': {
        references: { spell_catalog },
        artifacts: { spells: { extract: { module: 'dnd/spells/rules' } } },
      },
    },
  }
}

export interface PipelineRequest extends Selection, CacheRequest {
  config: Config
  /** By the origin of the server that each belongs to. */
  keys?: Record<string, string>
  /** The system's proxy for the model's server. Without one, the environment's applies. */
  proxy?: string | null
}

export function openPipeline({
  keys = {},
  proxy,
  references = {},
  ...request
}: PipelineRequest): Promise<Pipeline> {
  return preparePipeline({
    ...request,
    references: Object.fromEntries(Object.entries(references).map(([slot, path]) => [slot, resolve(path)])),
    registry,
    glossaryCheck,
    async connect(name, profile) {
      const { createModelClient } = await import('../../providers')
      const { base_url, api_key_env } = profile
      const apiKey = (): string | null =>
        keys[new URL(base_url).origin] || (api_key_env && request.env[api_key_env]?.trim()) || null
      return createModelClient(profile, { name, apiKey, proxy })
    },
  })
}
