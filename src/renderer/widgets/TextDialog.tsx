import { type ReactNode, useState } from 'react'
import { useTypeAhead } from '../app/type-ahead'
import { Dialog } from './Dialog'
import { Field } from './Field'

interface TextDialogProps {
  title: string
  label: string
  action: string
  initial?: string
  hint?: ReactNode
  mayBeEmpty?: boolean
  maxLength?: number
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
  maxLength = 200,
  onSubmit,
  onDone,
}: TextDialogProps): ReactNode {
  const [text, setText] = useState(initial)
  useTypeAhead((typed) => setText(typed.text ?? initial))
  return (
    <Dialog
      title={title}
      action={action}
      disabled={!mayBeEmpty && text.trim() === ''}
      onSubmit={() => onSubmit?.(text.trim())}
      onDone={() => onDone?.(text.trim())}
    >
      <Field label={label} hint={hint}>
        <input
          type="text"
          maxLength={maxLength}
          value={text}
          onChange={({ target }) => setText(target.value)}
        />
      </Field>
    </Dialog>
  )
}
