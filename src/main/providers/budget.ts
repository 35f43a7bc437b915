import type { ModelProfile } from '../../shared/contracts/model'
import { estimateTokens } from '../encoding/tokens'
import type { ModelRequest, RequestBudget } from '../engine/contracts/model'

const CHAT_TEMPLATE_TOKENS = 16
const USUAL_REPLY_TOKENS = 200
/** A guess for estimates: thoughts are billed as reply, and their length varies widely. */
const USUAL_THINKING_TOKENS = 2000
/** Room for about fifteen casts. */
export const REPLY_ROOM_TOKENS = 768
const THINKING_ROOM_TOKENS = 4096
/** Open models' vocabularies can need a tenth more tokens than the estimate. */
const VOCABULARY_MARGIN = 1.1

/** A small context holds little transcript, which needs a shorter reply. */
function replyRoom({ max_reply_tokens, thinking }: ModelProfile, context: number): number {
  const answer = Math.min(REPLY_ROOM_TOKENS, context / 8)
  return max_reply_tokens ?? answer + (thinking ? Math.min(THINKING_ROOM_TOKENS, context / 3) : 0)
}

export function budgetOf(
  profile: ModelProfile,
  { parts }: ModelRequest,
  serverContext: number | null = null,
): RequestBudget {
  const partTokens = parts.map(({ text }) => Math.ceil(estimateTokens(text)))
  const tokens = partTokens.reduce((sum, count) => sum + count, CHAT_TEMPLATE_TOKENS)
  const { prices, context_tokens, max_reply_tokens, thinking } = profile
  const costWith = (thoughts: number): number | null => {
    const reply = Math.min(USUAL_REPLY_TOKENS + thoughts, max_reply_tokens ?? Infinity)
    return prices ? (tokens * prices.input + reply * prices.output) / 1e6 : null
  }
  return {
    tokens,
    partTokens,
    fits: tokens + (max_reply_tokens ?? REPLY_ROOM_TOKENS) <= context_tokens,
    room: context_tokens - replyRoom(profile, context_tokens) - tokens,
    serverContext,
    serverRoom:
      serverContext && (serverContext - replyRoom(profile, serverContext)) / VOCABULARY_MARGIN - tokens,
    cost: costWith(thinking ? USUAL_THINKING_TOKENS : 0),
    costWithThinking: costWith(USUAL_THINKING_TOKENS),
  }
}
