/** A failure that the user can act on. Its message names the place and the cause, and is shown as it is. */
export class NotariusError extends Error {
  constructor(
    readonly code: string,
    message: string,
    /** What a screen needs to offer a way out, such as a table's headers. */
    readonly details: unknown = null,
  ) {
    super(message)
  }
}

/** An error as a value, for crossing threads and IPC. */
export interface Failure {
  code: string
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
