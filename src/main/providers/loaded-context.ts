import * as z from 'zod'
import type { ModelProfile } from '../../shared/model'
import { type ServerKind, serverKindOf } from '../../shared/model-presets'
import { jsonIn } from './find-json'
import { exchange } from './transport'

const TIMEOUT_MS = 5000

const llamaSchema = z.object({ default_generation_settings: z.object({ n_ctx: z.int() }) })
const ollamaSchema = z.object({ models: z.array(z.object({ name: z.string(), context_length: z.int() })) })

const PROBES: Partial<
  Record<ServerKind, { path: string; read(body: unknown, model: string): number | undefined }>
> = {
  'llama.cpp': {
    path: '/props',
    read: (body) => llamaSchema.safeParse(body).data?.default_generation_settings.n_ctx,
  },
  ollama: {
    path: '/api/ps',
    read: (body, model) =>
      ollamaSchema
        .safeParse(body)
        .data?.models.find(({ name }) => name === model || name === `${model}:latest`)?.context_length,
  },
}

/** The context that the server really gives the loaded model, where it says so. */
export async function loadedContext(
  profile: ModelProfile,
  key: string | null,
  signal: AbortSignal,
): Promise<number | null> {
  const probe = PROBES[serverKindOf(profile)]
  if (!probe) return null
  const baseUrl = profile.base_url.replace(/\/v1\/?$/, '')
  const outcome = await exchange({ baseUrl, key, timeoutMs: TIMEOUT_MS, signal }, (sdk) =>
    sdk.get(probe.path),
  )
  return (outcome.kind === 'answered' && probe.read(jsonIn(outcome.body)?.value, profile.model)) || null
}
