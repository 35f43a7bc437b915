import { type ReactNode, useState } from 'react'
import { Dialog } from './Dialog'
import { Field } from './Field'

interface TextDialogProps {
  title: string
  label: string
  action: string
  initial?: string
  hint?: ReactNode
  mayBeEmpty?: boolean
  onSubmit?: (text: string) => unknown
  onDone?: (text: string) => void
}

export function TextDialog({
  title,
  label,
  action,
  initial = '',
  hint,
  mayBeEmpty,
  onSubmit,
  onDone,
}: TextDialogProps): ReactNode {
  const [text, setText] = useState(initial)
  return (
    <Dialog
      title={title}
      action={action}
      disabled={!mayBeEmpty && text.trim() === ''}
      onSubmit={() => onSubmit?.(text.trim())}
      onDone={() => onDone?.(text.trim())}
    >
      <Field label={label} hint={hint}>
        <input type="text" value={text} onChange={({ target }) => setText(target.value)} />
      </Field>
    </Dialog>
  )
}
