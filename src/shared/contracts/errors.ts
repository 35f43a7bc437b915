import type { ErrorCode } from './error-codes'

/** A failure that the user can act on. Its message names the place and the cause, and is shown as it is. */
export class NotariusError extends Error {
  constructor(
    readonly code: ErrorCode,
    message: string,
    /** What a screen needs to offer a way out, such as a table's headers. */
    readonly details: unknown = null,
  ) {
    super(message)
  }
}

/** An error as a value, for crossing threads and IPC. */
export interface Failure {
  code: ErrorCode
  message: string
  details: unknown
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error)
}

export function toFailure(error: unknown): Failure {
  return error instanceof NotariusError
    ? { code: error.code, message: error.message, details: error.details }
    : { code: 'unexpected', message: messageOf(error), details: null }
}

export function throwIfCancelled(signal: AbortSignal): void {
  if (signal.aborted) throw new NotariusError('cancelled', 'The run was cancelled.')
}

/** Null for work that fails, whose cause joins `problems` instead of stopping the rest. */
export function attempted<T>(work: Promise<T>, problems: string[]): Promise<T | null> {
  return work.catch((error: unknown) => {
    problems.push(messageOf(error))
    return null
  })
}
