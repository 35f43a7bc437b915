import { type ReactNode, type SubmitEvent, useId, useLayoutEffect, useRef, useState } from 'react'
import { messageOf } from '../../shared/errors'
import { closeDialog } from '../app/store'

interface DialogProps {
  title: string
  children: ReactNode
  /** The main button's words. Without it the dialog only closes. */
  action?: string
  /** The other button's words, where "Cancel" would mislead. */
  dismissal?: string
  disabled?: boolean
  wide?: boolean
  /** The dialog closes when this succeeds, and shows the failure when it doesn't. */
  onSubmit?: () => unknown
  /** Runs once the dialog is gone, so that it can open another. */
  onDone?: () => void
}

export function Dialog({
  title,
  children,
  action,
  dismissal,
  disabled,
  wide,
  onSubmit,
  onDone,
}: DialogProps): ReactNode {
  const element = useRef<HTMLDialogElement>(null)
  const titleId = useId()
  const [busy, setBusy] = useState(false)
  const [failure, setFailure] = useState<string | null>(null)

  useLayoutEffect(() => {
    const dialog = element.current
    dialog?.showModal()
    dialog?.querySelector<HTMLInputElement>('input[type=text]')?.select()
    // Closing gives the focus back to where it was.
    return () => dialog?.close()
  }, [])

  async function submit(event: SubmitEvent): Promise<void> {
    event.preventDefault()
    if (busy || disabled) return
    try {
      const outcome = onSubmit?.()
      // What needs no waiting closes within the key press, so that the next key isn't lost.
      if (outcome instanceof Promise) {
        setBusy(true)
        await outcome
      }
      if (element.current) closeDialog()
      onDone?.()
    } catch (error) {
      setFailure(messageOf(error))
      setBusy(false)
    }
  }

  return (
    <dialog
      ref={element}
      className={wide ? 'wide' : undefined}
      aria-labelledby={titleId}
      onCancel={(event) => {
        event.preventDefault()
        closeDialog()
      }}
    >
      <form onSubmit={(event) => void submit(event)}>
        <h2 id={titleId}>{title}</h2>
        <div className="dialog-body">{children}</div>
        {failure !== null && (
          <p className="notice failure" role="alert">
            {failure}
          </p>
        )}
        <footer>
          <button type="button" onClick={closeDialog}>
            {dismissal ?? (action ? 'Cancel' : 'Close')}
          </button>
          {action && (
            <button className="primary" disabled={busy || disabled}>
              {action}
            </button>
          )}
        </footer>
      </form>
    </dialog>
  )
}
