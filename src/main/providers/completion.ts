import * as z from 'zod'
import type { ModelProfile } from '../../shared/contracts/model'
import { serverKindOf } from '../../shared/contracts/model-presets'
import { counted } from '../../shared/text/names'
import { fewestTokens } from '../encoding/tokens'
import type { ModelRequest } from '../engine/contracts/model'
import { contextAdvice } from './advice'
import { budgetOf } from './budget'
import { type Fault, httpFaultKind, waitInBody } from './faults'
import { findAnswer, findConclusion, jsonIn } from './find-json'
import type { JudgedReply, SetUpFault } from './set-up-faults'
import { usageOf } from './usage'

const text = z.string().catch('')
const textParts = z
  .array(z.object({ type: z.string(), text }))
  .transform((parts) => parts.map((part) => (part.type === 'text' ? part.text : '')).join(''))
const choiceSchema = z.object({
  finish_reason: text,
  error: z.unknown().optional(),
  message: z
    .object({
      content: z.union([textParts, text]).catch(''),
      refusal: text,
      reasoning_content: text,
      reasoning: text,
    })
    .nullish(),
})
const envelopeSchema = z.object({
  error: z.unknown().optional(),
  usage: z.unknown().optional(),
  choices: z.array(choiceSchema).nullish(),
})
const errorStatusSchema = z.object({ code: z.coerce.number().min(400).max(599) })

/** Servers' words for a reply that the model itself ended. Some give none. */
const FINISHED = /^(|stop|eos|eos_token|end_turn|stop_sequence|complete)$/i
/** Faults inside a 200 that are about the account or the moment, not about this one attempt. */
const BEYOND_THE_ATTEMPT = new Set([
  'bad_key',
  'no_credit',
  'low_credit',
  'no_quota',
  'daily_quota',
  'no_memory',
  'not_signed_in',
  'rate_limited',
])
/** A server cuts a prompt to half its context at worst, so a count below this is a gateway's placeholder. */
const SHORTEST_CUT_PROMPT_TOKENS = 512

/** Reads the body of a 200, which is far from always an answer. */
export function readCompletion(
  raw: string,
  request: ModelRequest,
  profile: ModelProfile,
): JudgedReply | Fault {
  const envelope = envelopeSchema.safeParse(jsonIn(raw)?.value).data
  const usage = usageOf(envelope?.usage, profile.prices)
  const unusable = (reasonCode: string, message: string): JudgedReply => ({
    kind: 'unusable',
    reasonCode,
    message,
    usage,
    raw,
  })
  const suspected = (suspect: SetUpFault, message: string): JudgedReply => ({
    ...unusable(suspect, message),
    suspect,
  })
  const choice = envelope?.choices?.[0]
  const error = envelope?.error || choice?.error
  if (error || choice?.finish_reason === 'error') {
    const complaint = JSON.stringify(error ?? '').slice(0, 4000)
    const kind = httpFaultKind(errorStatusSchema.safeParse(error).data?.code ?? 500, complaint)
    if (BEYOND_THE_ATTEMPT.has(kind))
      return { kind, detail: 'inside HTTP 200', complaint, retryAfterMs: waitInBody(raw) }
    return kind === 'context_overflow'
      ? suspected(kind, `The request is too long for the model's context. ${contextAdvice(profile)}`)
      : unusable(
          'provider_error',
          "The server reported an error in place of a reply. Try again, or look at the server's log.",
        )
  }
  if (!envelope?.choices) {
    return suspected(
      'bad_envelope',
      "The server's answer isn't a chat reply. Check the address: it usually ends in /v1.",
    )
  }

  const read = usage.prompt_tokens
  const isShort = read !== null && read < fewestTokens(request.parts.map((part) => part.text).join(''))
  // Ollama gives real counts, and takes a context of any size.
  if (isShort && (read >= SHORTEST_CUT_PROMPT_TOKENS || serverKindOf(profile) === 'ollama')) {
    const sent = counted(budgetOf(profile, request).tokens, 'token')
    return suspected(
      'prompt_truncated',
      `The server read only ${read.toLocaleString('en-US')} of about ${sent}, so it cut the request. ${contextAdvice(profile)}`,
    )
  }
  const { message, finish_reason: finish = '' } = choice ?? {}
  if (message?.refusal)
    return unusable('refusal', 'The model refused to read this part. Use another model for it.')
  if (finish === 'content_filter') {
    return unusable(
      'content_filter',
      "The server's content filter stopped the reply. Use another model for this part.",
    )
  }
  const content = message?.content.trim()
  const thoughts = message?.reasoning_content || message?.reasoning || ''
  if (finish === 'length') {
    const more = profile.max_reply_tokens
      ? 'Raise the longest reply (max_reply_tokens)'
      : 'Raise the context size, on the server and in the profile (context_tokens), set the longest reply (max_reply_tokens)'
    const onlyThought = content ? /^<think>(?![^]*<\/think>)/.test(content) : thoughts !== ''
    if (!onlyThought) return unusable('reply_cut', `The reply was cut off. ${more}, or use another model.`)
    return suspected(
      'reply_cut',
      profile.thinking
        ? `The model used up its reply on thinking. ${more}, or turn Thinking off in the profile.`
        : 'The model used up its reply on thinking, though it was asked not to think. Turn Thinking on in the profile, which leaves room for it, or use another model.',
    )
  }
  if (!FINISHED.test(finish)) {
    return unusable(
      'reply_unfinished',
      'The server ended the reply for an unusual reason, so it may be incomplete. Try again.',
    )
  }

  const rootKeys = Object.keys(request.schema.json.properties ?? {})
  const answer = content ? findAnswer(content, rootKeys) : findConclusion(thoughts, rootKeys)
  if (answer) {
    const warning = {
      code: 'prompt_uncounted',
      message: `The server reported a prompt of only ${counted(read ?? 0, 'token')}, too few to be a real count. Its replies were used, but a prompt that it cut can't be noticed, and the tokens and cost shown are too low.`,
    }
    return { kind: 'json', value: answer.value, usage, raw, ...(isShort && { warning }) }
  }
  return content
    ? suspected(
        'reply_not_json',
        "The reply doesn't hold one readable JSON answer. Try again, or use a larger model.",
      )
    : unusable('reply_empty', 'The reply was empty. Try again, or use another model.')
}
