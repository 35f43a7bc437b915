import { type ReactNode, useState } from 'react'
import type { ReadingChoice } from '../../shared/contracts/campaign'
import { clockTime } from '../../shared/wording/cast-words'
import type { Failure } from '../../shared/contracts/errors'
import { counted } from '../../shared/text/names'
import type { Columns } from '../../shared/contracts/source'
import { useAnswer } from '../app/use-answer'
import { Dialog } from '../widgets/Dialog'
import { Field, Select } from '../widgets/Field'
import { Notice } from '../widgets/States'
import { LayoutMarker } from './LayoutMarker'

interface ReadingDialogProps {
  name: string
  /** Why the last try failed. For a table with unknown headers it holds the first rows. */
  failure?: Failure | null
  format?: string
  /** The session whose files these are, which can then be shown as each format reads them. */
  session?: string
  onRead: (reading: ReadingChoice) => Promise<unknown>
}

export function ReadingDialog(props: ReadingDialogProps): ReactNode {
  const { failure } = props
  if (failure?.code !== 'unknown_columns') return <FormatChoice {...props} />
  return <ColumnChoice {...props} rows={(failure.details as { rows: string[][] }).rows} />
}

function FormatChoice({ name, format: recognised, session, onRead }: ReadingDialogProps): ReactNode {
  const formats = useAnswer('files.formats', undefined, 'fixed').value ?? []
  const [format, setFormat] = useState(recognised ?? 'auto')
  const [layout, setLayout] = useState<string | null>(null)
  const reading = format === 'taught' && layout !== null ? { format, layouts: [layout] } : { format }
  // With no layout marked, a session that was taught is read as the campaign remembers.
  const isReady = format !== 'taught' || layout !== null || recognised === 'taught' || session === undefined
  return (
    <Dialog
      wide={session !== undefined}
      title={`How should “${name}” be read?`}
      action="Read it"
      disabled={!isReady}
      onSubmit={() => onRead(reading)}
    >
      <Field
        label="Format"
        hint={recognised && 'Your review is kept, and fitted to the lines as they are then read.'}
      >
        <Select
          value={format}
          onChange={setFormat}
          options={[
            ['auto', 'Recognise it by its content'],
            ...formats.map(({ key, label }) => [key, label] as const),
          ]}
        />
      </Field>
      {session !== undefined &&
        (format === 'taught' ? (
          <LayoutMarker session={session} onLayout={setLayout} />
        ) : (
          <div>
            <button type="button" onClick={() => setFormat('taught')}>
              Teach the layout…
            </button>
          </div>
        ))}
      {session !== undefined && isReady && <Trial id={session} reading={reading} />}
    </Dialog>
  )
}

function Trial({ id, reading }: { id: string; reading: ReadingChoice }): ReactNode {
  const { value, failure } = useAnswer('session.tryReading', { id, reading }, 'fixed')
  if (failure) return <Notice tone="failure">{failure.message}</Notice>
  return (
    value && (
      <section className="stack" aria-label="Preview">
        <p>
          {counted(value.lines, 'line')}, {counted(value.speakers, 'speaker')}
        </p>
        {value.doubts.map((doubt) => (
          <Notice key={doubt}>{doubt}</Notice>
        ))}
        <table>
          <tbody>
            {value.units.map(({ id: line, start, speaker, text }) => (
              <tr key={line}>
                <td className="quiet">{start !== null && clockTime(start)}</td>
                <td>
                  <b>{speaker}</b>
                </td>
                <td>{text.slice(0, 160)}</td>
              </tr>
            ))}
          </tbody>
        </table>
      </section>
    )
  )
}

const meanings = [
  ['', 'Ignore'],
  ['text', 'What was said'],
  ['speaker', 'Speaker'],
  ['start', 'Start time'],
  ['end', 'End time'],
] as const

function ColumnChoice({ name, rows, onRead }: ReadingDialogProps & { rows: string[][] }): ReactNode {
  const positions = Array.from({ length: Math.max(...rows.map((row) => row.length)) }, (_, i) => i + 1)
  const lengthOf = (position: number): number =>
    rows.reduce((sum, row) => sum + (row[position - 1]?.length ?? 0), 0)
  const [columns, setColumns] = useState<Partial<Columns>>({
    text: positions.toSorted((a, b) => lengthOf(b) - lengthOf(a))[0],
  })
  const meaningOf = (position: number): string =>
    Object.entries(columns).find(([, at]) => at === position)?.[0] ?? ''
  const choose = (position: number, meaning: string): void => {
    const others = Object.entries(columns).filter(([, at]) => at !== position)
    setColumns(Object.fromEntries(meaning === '' ? others : [...others, [meaning, position]]))
  }
  const { text } = columns
  return (
    <Dialog
      wide
      title={`Which column is which in “${name}”?`}
      action="Read it"
      disabled={text === undefined}
      onSubmit={() => text && onRead({ columns: { ...columns, text } })}
    >
      <table>
        <thead>
          <tr>
            {positions.map((position) => (
              <td key={position}>
                <Select<string>
                  label={`Column ${position}`}
                  value={meaningOf(position)}
                  options={meanings}
                  onChange={(meaning) => choose(position, meaning)}
                />
              </td>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map((row, i) => (
            <tr key={i}>
              {positions.map((position) => (
                <td key={position}>{row[position - 1]?.slice(0, 120)}</td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </Dialog>
  )
}
