import type { ErrorCode } from '../../shared/contracts/error-codes'
import type { ModelReply, ModelRequest } from '../engine/contracts/model'

/** How many different requests must fail in each way before the set-up is blamed, and not their text. */
const EVIDENCE_NEEDED = {
  context_overflow: 2,
  prompt_truncated: 2,
  reply_cut: 2,
  bad_envelope: 3,
  reply_not_json: 3,
} satisfies Partial<Record<ErrorCode, number>>

export type SetUpFault = keyof typeof EVIDENCE_NEEDED

/** A reply, with the fault of the set-up that it may be a sign of. */
export type JudgedReply = ModelReply & { suspect?: SetUpFault }

/** Notices when every request would fail the same way, so that a run needn't try them all. */
export class SetUpWatch {
  private longestAnswered = 0
  private readonly failed = new Map<SetUpFault, Set<string>>()

  /** The fault, once it is certain. */
  note({ parts }: ModelRequest, { kind, suspect }: JudgedReply, hasAnswered = false): SetUpFault | null {
    const text = parts.map((part) => part.text).join('')
    if (kind === 'json') this.longestAnswered = Math.max(this.longestAnswered, text.length)
    // All that is left of a continued run may be the parts that this model can't read.
    if (!suspect || (hasAnswered && (suspect === 'reply_not_json' || suspect === 'reply_cut'))) return null
    const requests = (this.failed.get(suspect) ?? new Set()).add(text)
    this.failed.set(suspect, requests)
    // An answer to a request of about the same length shows that the set-up can work.
    // Prose has nothing to do with length, so any answer shows that the model can do better.
    const explained =
      suspect === 'reply_not_json' && this.longestAnswered > 0 ? Infinity : this.longestAnswered * 1.1
    const unexplained = [...requests].filter(({ length }) => length > explained)
    return unexplained.length >= EVIDENCE_NEEDED[suspect] ? suspect : null
  }
}
