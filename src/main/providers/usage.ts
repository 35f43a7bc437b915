import * as z from 'zod'
import type { ModelProfile, Usage } from '../../shared/contracts/model'

const CACHE_WRITE_PRICE_FACTOR = 1.25

const amount = z.number().min(0).nullable().catch(null)
const reportedSchema = z
  .object({
    prompt_tokens: amount,
    completion_tokens: amount,
    total_tokens: amount,
    cost: amount,
    prompt_cache_hit_tokens: amount,
    prompt_tokens_details: z
      .object({ cached_tokens: amount, cache_write_tokens: amount })
      .nullable()
      .catch(null),
  })
  .nullable()
  .catch(null)

/** The usage of one request, from whatever the server said of it. */
export function usageOf(said: unknown, prices: ModelProfile['prices']): Usage {
  const reported = reportedSchema.parse(said)
  const cached = reported?.prompt_tokens_details?.cached_tokens ?? reported?.prompt_cache_hit_tokens ?? null
  const written = reported?.prompt_tokens_details?.cache_write_tokens ?? 0
  let completion = reported?.completion_tokens ?? null
  // No prompt is empty, so 0 means "not counted". A count below the number of cached tokens must have left those out.
  let prompt = reported?.prompt_tokens || null
  if (prompt !== null && cached !== null && cached > prompt) prompt += cached
  // Gemini bills thoughts as reply, but counts them only in the total.
  if (prompt !== null && completion !== null)
    completion = Math.max(completion, (reported?.total_tokens ?? 0) - prompt)
  const usage = { requests: 1, prompt_tokens: prompt, cached_tokens: cached, completion_tokens: completion }
  const billed = reported?.cost ?? null
  if (prompt === null || completion === null) return { ...usage, paid_tokens: null, cost: billed }

  const fresh = prompt - (cached ?? 0)
  const priced =
    prices &&
    (fresh + written * (CACHE_WRITE_PRICE_FACTOR - 1)) * prices.input +
      (cached ?? 0) * (prices.cached_input ?? prices.input) +
      completion * prices.output
  return {
    ...usage,
    paid_tokens: fresh + completion,
    cost: billed ?? (priced === undefined ? null : priced / 1e6),
  }
}
