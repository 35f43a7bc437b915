import type { FailedAttempt } from '../../../shared/contracts/run'
import type { Validator } from '../contracts/modules'
import type { Stage } from '../prepare'

/** Runs a stage's chain in order, as far as the first validator that rejects. */
export function firstObjection(
  { validators }: Stage<unknown>,
  subject: unknown,
  context: Parameters<Validator>[1],
): FailedAttempt | null {
  for (const { key, built: validate } of validators) {
    const result = validate(subject, context)
    if (result.kind === 'rejected')
      return { validator: key, reason_code: result.reasonCode, message: result.message }
  }
  return null
}
