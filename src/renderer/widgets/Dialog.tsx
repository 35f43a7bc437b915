import {
  createContext,
  type KeyboardEvent,
  type ReactNode,
  type SubmitEvent,
  use,
  useId,
  useLayoutEffect,
  useRef,
  useState,
} from 'react'
import { messageOf } from '../../shared/contracts/errors'
import { closeDialog, report } from '../app/store'

export const DialogId = createContext(0)

/** Closes the dialog that the caller is part of, even if another has opened over it. */
export function useCloseDialog(): () => void {
  const id = use(DialogId)
  return () => closeDialog(id)
}

interface DialogProps<Outcome> {
  title: string
  children: ReactNode
  /** The main button's words. Without it the dialog only closes. */
  action?: string
  /** The other button's words, where "Cancel" would mislead. */
  dismissal?: string
  disabled?: boolean
  /** Enter agrees. Without it the focus starts on the first control, which may be Cancel. */
  startsOnAction?: boolean
  wide?: boolean
  widest?: boolean
  /** The dialog closes when this succeeds, and shows the failure when it doesn't. */
  onSubmit?: () => Outcome | Promise<Outcome>
  /** Runs once the dialog is gone, so that it can open another. */
  onDone?: (outcome: Outcome) => void
  onKeyDown?: (event: KeyboardEvent<HTMLElement>) => void
}

export function Dialog<Outcome>({
  title,
  children,
  action,
  dismissal,
  disabled,
  startsOnAction,
  wide,
  widest,
  onSubmit,
  onDone,
  onKeyDown,
}: DialogProps<Outcome>): ReactNode {
  const element = useRef<HTMLDialogElement>(null)
  const titleId = useId()
  const close = useCloseDialog()
  const [busy, setBusy] = useState(false)
  const [failure, setFailure] = useState<string | null>(null)

  useLayoutEffect(() => {
    const dialog = element.current
    dialog?.showModal()
    dialog?.querySelector<HTMLInputElement>('input[type=text]')?.select()
    if (startsOnAction) dialog?.querySelector<HTMLElement>('footer .primary')?.focus()
    // Closing gives the focus back to where it was.
    return () => dialog?.close()
  }, [startsOnAction])

  async function submit(event: SubmitEvent): Promise<void> {
    event.preventDefault()
    if (busy || disabled || !onSubmit) return
    try {
      let outcome = onSubmit()
      // A synchronous submit closes the dialog within the same key press, so that the next key isn't lost.
      if (outcome instanceof Promise) {
        setBusy(true)
        outcome = await outcome
      }
      close()
      onDone?.(outcome)
    } catch (error) {
      // Escape doesn't stop the work, so its failure may find the dialog gone.
      if (!element.current) return report(error)
      setFailure(messageOf(error))
      setBusy(false)
    }
  }

  return (
    <dialog
      ref={element}
      className={widest ? 'widest' : wide ? 'wide' : undefined}
      aria-labelledby={titleId}
      onKeyDown={onKeyDown}
      onCancel={(event) => {
        event.preventDefault()
        close()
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
          <button type="button" onClick={close}>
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
