import type { InputOf } from '../../shared/ipc'
import { type ModelProfile, modelProfileSchema } from '../../shared/contracts/model'
import type { ServerKind } from '../../shared/contracts/model-presets'

/** A profile as its text boxes hold it. */
export type ProfileForm = { server: ServerKind; thinking: boolean } & Record<
  | 'base_url'
  | 'model'
  | 'api_key_env'
  | 'context_tokens'
  | 'concurrency'
  | 'max_reply_tokens'
  | 'timeout_seconds'
  | 'input'
  | 'cached_input'
  | 'output',
  string
>

export function formOf({ server = 'other', prices, ...profile }: Partial<ModelProfile>): ProfileForm {
  const shown = (value: string | number | undefined): string => String(value ?? '')
  return {
    server,
    thinking: profile.thinking ?? false,
    base_url: shown(profile.base_url),
    model: shown(profile.model),
    api_key_env: shown(profile.api_key_env),
    context_tokens: shown(profile.context_tokens),
    concurrency: shown(profile.concurrency),
    max_reply_tokens: shown(profile.max_reply_tokens),
    timeout_seconds: shown(profile.timeout_seconds),
    input: shown(prices?.input),
    cached_input: shown(prices?.cached_input),
    output: shown(prices?.output),
  }
}

function profileOf(form: ProfileForm): InputOf<'profiles.save'>['profile'] {
  const number = (typed: string): number | undefined => (typed.trim() === '' ? undefined : Number(typed))
  const [input, output] = [number(form.input), number(form.output)]
  return {
    server: form.server,
    thinking: form.thinking || undefined,
    base_url: form.base_url.trim(),
    model: form.model,
    api_key_env: form.api_key_env.trim() || undefined,
    context_tokens: number(form.context_tokens),
    concurrency: number(form.concurrency),
    max_reply_tokens: number(form.max_reply_tokens),
    timeout_seconds: number(form.timeout_seconds),
    prices:
      input === undefined || output === undefined
        ? undefined
        : { input, output, cached_input: number(form.cached_input) },
  }
}

const FIELD_NAMES: Record<string, string> = {
  base_url: 'The address',
  model: 'The model',
  api_key_env: 'The environment variable',
  context_tokens: 'The context size',
  concurrency: 'Requests at once',
  max_reply_tokens: 'The longest reply',
  timeout_seconds: 'The longest wait',
  prices: 'A price',
}

/** Throws for an unusable value, naming its field as the form labels it. */
export function checkedProfile(form: ProfileForm): ModelProfile {
  const { data, error } = modelProfileSchema.safeParse(profileOf(form))
  if (data) return data
  throw new Error(
    error.issues
      .map(
        ({ path, message }) => `${FIELD_NAMES[String(path[0])] ?? 'The profile'} can't be used: ${message}.`,
      )
      .join('\n'),
  )
}
