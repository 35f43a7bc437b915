import * as z from 'zod'
import type { ModelProfile, ServerFacts } from '../../shared/contracts/model'
import { cloudHostByName, type ServerKind, serverKindOf } from '../../shared/contracts/model-presets'
import { isOnThisNetwork } from '../../shared/contracts/server-address'
import { jsonIn } from './find-json'

/** The means to ask one server. */
export interface Questioner {
  /** The body at an address, or null if there is none. */
  get(url: string): Promise<string | null>
  /** Has the server load the model. Null where that isn't wanted. */
  load: (() => Promise<void>) | null
}

/** With the request's fields that the model takes, where the server lists them. */
export type Survey = ServerFacts & { parameters?: string[] }

const size = z.int().positive()
const optionalSize = size.optional().catch(undefined)
const llamaProps = z.object({ default_generation_settings: z.object({ n_ctx: z.int() }) })
const ollamaModels = z.object({
  models: z.array(
    z.object({ name: z.string(), context_length: optionalSize, remote_host: z.string().nullish() }),
  ),
})
const studioModels = z.object({
  models: z.array(
    z.object({
      key: z.string(),
      loaded_instances: z
        .array(z.object({ id: z.string().optional(), config: z.object({ context_length: size }) }))
        .catch([]),
    }),
  ),
})
// OpenRouter, Groq and vLLM each have their own word for it.
const listedModels = z.object({
  data: z.array(
    z.object({
      id: z.string(),
      context_length: optionalSize,
      context_window: optionalSize,
      max_model_len: optionalSize,
      supported_parameters: z.array(z.string()).min(1).optional().catch(undefined),
    }),
  ),
})

/** Which questions suit a server of no stated kind, by the port that each kind starts on. */
const USUAL_PORTS: Record<string, ServerKind> = {
  11434: 'ollama',
  1234: 'lm-studio',
  8080: 'llama.cpp',
  9931: 'llama.cpp',
  8000: 'other',
}

function kindToAsk(profile: ModelProfile): ServerKind | undefined {
  const kind = serverKindOf(profile)
  return kind === 'other' && isOnThisNetwork(profile.base_url)
    ? USUAL_PORTS[new URL(profile.base_url).port]
    : kind
}

/** The context that a server really gives the model, and where it runs it. No question holds anything of the user's. */
export async function surveyServer(profile: ModelProfile, server: Questioner): Promise<Survey> {
  const { model } = profile
  const base = profile.base_url.replace(/\/+$/, '')
  const root = base.replace(/\/v1$/, '')
  const read = async <T>(url: string, schema: z.ZodType<T>): Promise<T | undefined> =>
    schema.safeParse(jsonIn((await server.get(url)) ?? '')?.value).data
  const facts: ServerFacts = { context_tokens: null, remote_host: cloudHostByName(profile), unloaded: false }

  /** Ollama and LM Studio settle a model's context only when they load it. */
  async function onceLoaded(ask: () => Promise<number | 'unloaded' | undefined>): Promise<ServerFacts> {
    let context = await ask()
    if (context === 'unloaded' && server.load) context = await server.load().then(ask)
    return context === 'unloaded'
      ? { ...facts, unloaded: true }
      : { ...facts, context_tokens: context ?? null }
  }

  switch (kindToAsk(profile)) {
    case 'ollama': {
      const isOurs = ({ name }: { name: string }): boolean =>
        [model, `${model}:latest`].some((ours) => ours.toLowerCase() === name.toLowerCase())
      const remote = (await read(`${root}/api/tags`, ollamaModels))?.models.find(isOurs)?.remote_host
      if (remote)
        return { ...facts, remote_host: URL.canParse(remote) ? new URL(remote).host || remote : remote }
      if (facts.remote_host) return facts
      return onceLoaded(async () => {
        const running = await read(`${root}/api/ps`, ollamaModels)
        const ours = running?.models.find(isOurs)
        return running && !ours ? 'unloaded' : ours?.context_length
      })
    }
    case 'lm-studio':
      return onceLoaded(async () => {
        const models = (await read(`${root}/api/v1/models`, studioModels))?.models ?? []
        const ours = models.find(({ key }) => key === model)
        const named = models
          .flatMap(({ loaded_instances }) => loaded_instances)
          .find(({ id }) => id === model)
        return (named ?? ours?.loaded_instances[0])?.config.context_length ?? (ours && 'unloaded')
      })
    case 'llama.cpp': {
      const contextAt = async (path: string): Promise<number | undefined> =>
        (await read(root + path, llamaProps))?.default_generation_settings.n_ctx
      const own = await contextAt('/props')
      // A llama-server that routes to several models has no context of its own.
      const context = own === 0 ? await contextAt(`/props?model=${encodeURIComponent(model)}`) : own
      return { ...facts, context_tokens: context || null }
    }
    case 'openrouter':
    case 'other': {
      const ours = (await read(`${base}/models`, listedModels))?.data.find(({ id }) => id === model)
      return {
        ...facts,
        context_tokens: ours?.max_model_len ?? ours?.context_length ?? ours?.context_window ?? null,
        parameters: serverKindOf(profile) === 'openrouter' ? ours?.supported_parameters : undefined,
      }
    }
    default:
      return facts
  }
}
