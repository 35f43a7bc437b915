import { type ReactNode, useState } from 'react'
import type { SessionView } from '../../shared/contracts/campaign'
import { sessionLabel } from '../../shared/wording/cast-words'
import { ask } from '../app/api'
import { offerUndo } from '../app/history'
import { attempt, change, go, openDialog, toast, useApp } from '../app/store'
import { ReadingDialog } from '../library/ReadingDialog'
import { askForRecording } from '../recording/RecordingDialog'
import { Dialog } from '../widgets/Dialog'
import { Field } from '../widgets/Field'
import { Menu } from '../widgets/Menu'
import { Picker } from '../widgets/Picker'

export function askFormat({ id, file_names, format }: SessionView): void {
  openDialog(
    <ReadingDialog
      name={file_names.join(', ')}
      format={format}
      session={id}
      onRead={(reading) => ask('session.replace', { id, files: null, reading })}
    />,
  )
}

async function replaceTranscript(id: string): Promise<void> {
  const files = await ask('files.pick', 'transcript')
  if (files.length > 0) await ask('session.replace', { id, files, reading: {} })
}

function askToJoin(id: string): void {
  const sessions = useApp.getState().library?.sessions ?? []
  const place = sessions.findIndex((session) => session.id === id)
  const others = [...sessions.slice(place + 1), ...sessions.slice(0, place).toReversed()]
  if (others.length === 0) return toast('Add the other recording as a session first. Then join the two.')
  openDialog(
    <Picker
      title="Which recording continues this one?"
      hint="Its lines and its review are added after this session’s. It then moves to Deleted, whole."
      options={others.map((other) => ({
        value: other.id,
        label: sessionLabel(other),
        detail: other.date ?? '',
      }))}
      onPick={(second) => ask('session.join', { id, second })}
    />,
  )
}

async function remove({ id }: SessionView): Promise<void> {
  go({ kind: 'sessions' })
  offerUndo(await change('sessions.delete', { ids: [id] }))
}

export function SessionMenu({ session }: { session: SessionView }): ReactNode {
  return (
    <Menu
      label="More"
      items={[
        { label: 'Title, date and number…', run: () => openDialog(<DetailsDialog session={session} />) },
        { label: 'Recording…', run: () => askForRecording(session.id) },
        { label: 'Replace the transcript…', run: attempt(() => replaceTranscript(session.id)) },
        { label: 'Join with its other part…', run: () => askToJoin(session.id) },
        ...(session.done
          ? [{ label: 'Reopen its review', run: attempt(() => change('review.reopen', { id: session.id })) }]
          : []),
        { label: 'Delete', run: attempt(() => remove(session)) },
      ]}
    />
  )
}

function DetailsDialog({ session }: { session: SessionView }): ReactNode {
  const [title, setTitle] = useState(session.title)
  const [date, setDate] = useState(session.date ?? '')
  const [number, setNumber] = useState(String(session.number ?? ''))
  const details = { title, date: date || null, number: number === '' ? null : Number(number) }
  return (
    <Dialog
      title="Session"
      action="Save"
      disabled={title.trim() === ''}
      onSubmit={() => change('session.update', { id: session.id, details })}
    >
      <Field label="Title">
        <input
          type="text"
          required
          maxLength={200}
          value={title}
          onChange={({ target }) => setTitle(target.value)}
        />
      </Field>
      <div className="fields">
        <Field label="Date">
          <input type="date" value={date} onChange={({ target }) => setDate(target.value)} />
        </Field>
        <Field label="Number">
          <input
            type="number"
            min={0}
            step="any"
            value={number}
            onChange={({ target }) => setNumber(target.value)}
          />
        </Field>
      </div>
    </Dialog>
  )
}
