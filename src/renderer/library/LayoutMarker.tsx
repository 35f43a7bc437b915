import { type ReactNode, useRef, useState } from 'react'
import { useAnswer } from '../app/use-answer'
import { Field } from '../widgets/Field'
import { Notice } from '../widgets/States'
import { layoutFromMarks, type TextMark } from './layout-from-marks'

interface LayoutMarkerProps {
  session: string
  onLayout: (layout: string | null) => void
}

type TurnMarks = Record<'name' | 'time', TextMark | null>

/** The top of a file as it is written, in which the user marks one turn's name and time. */
export function LayoutMarker({ session, onLayout }: LayoutMarkerProps): ReactNode {
  const { value: text, failure } = useAnswer('session.textToMark', { id: session }, 'fixed')
  const area = useRef<HTMLTextAreaElement>(null)
  const [marks, setMarks] = useState<TurnMarks>({ name: null, time: null })
  if (failure) return <Notice tone="failure">{failure.message}</Notice>
  if (text === null) return <Notice>This file is JSON, which has no layout to teach.</Notice>
  if (text === undefined) return null

  const layoutOf = ({ name, time }: TurnMarks): string | null => name && layoutFromMarks(text, name, time)
  const mark = (field: keyof TurnMarks): void => {
    const { selectionStart = 0, selectionEnd = 0 } = area.current ?? {}
    // A double click also selects the space after a word.
    const selected = text.slice(selectionStart, selectionEnd)
    const from = selectionEnd - selected.trimStart().length
    const to = from + selected.trim().length
    const next = { ...marks, [field]: to > from ? { from, to } : null }
    setMarks(next)
    onLayout(layoutOf(next))
  }
  return (
    <section className="stack" aria-label="Teach the layout">
      <Field
        label="The file as it is written"
        hint="Select the name in one turn and mark it, then that turn's time if it has one. The campaign remembers the layout for later imports."
      >
        {/* A read-only field has no caret, so the keyboard couldn't select in it. */}
        <textarea ref={area} rows={8} value={text} spellCheck={false} onChange={() => undefined} />
      </Field>
      <div className="toolbar">
        {(['name', 'time'] as const).map((field) => (
          <button key={field} type="button" onClick={() => mark(field)}>
            Mark as the {field}
            {marks[field] && `: “${text.slice(marks[field].from, marks[field].to).slice(0, 30)}”`}
          </button>
        ))}
      </div>
      {marks.name && layoutOf(marks) === null && (
        <Notice>Mark a name and a time of the same turn, each within one line.</Notice>
      )}
    </section>
  )
}
