import { type ReactNode, useState } from 'react'
import {
  AUTO_NOTE,
  changesNote,
  type ExportOptions,
  NEW_NOTE,
  NO_NOTE,
  NOTE_ACTIONS,
  type NoteChange,
} from '../../shared/contracts/exports'
import type { Grant } from '../../shared/ipc/desktop-requests'
import { counted } from '../../shared/text/names'
import { openDialog } from '../app/store'
import { useAnswer } from '../app/use-answer'
import { Dialog } from '../widgets/Dialog'
import { Choice } from '../widgets/Field'
import { Picker } from '../widgets/Picker'
import { Answered, Notice } from '../widgets/States'
import { useLimit } from '../widgets/use-limit'
import css from './library.module.css'

interface NotesPreviewProps {
  options: ExportOptions
  folder: Grant
  onWrite: (options: ExportOptions) => Promise<void>
}

/** Each session beside its note, before anything is written. */
export function NotesPreview({ options: asked, folder, onWrite }: NotesPreviewProps): ReactNode {
  const [options, setOptions] = useState(asked)
  const [notes, setNotes] = useState<Record<string, string>>({})
  const plan = useAnswer('campaign.planNotes', { ...options, notes, folder }, 'once')
  const rows = plan.value?.notes ?? []
  const changes = rows.filter(changesNote)
  const { shown, more } = useLimit(rows, 100)

  function chooseNote(id: string, session: string | null): void {
    const existing = (plan.value?.choices ?? []).map((path) => ({ value: path, label: path }))
    openDialog(
      <Picker
        title={`Which note is on “${session}”?`}
        options={[{ value: NEW_NOTE, label: 'A note of its own' }, ...existing]}
        onPick={(choice) => setNotes((all) => ({ ...all, [id]: choice }))}
      />,
    )
  }
  function row({ path, action, session, session_id: id, reason }: NoteChange, i: number): ReactNode {
    const isTicked = id !== null && (id in notes ? notes[id] !== NO_NOTE : action !== 'skipped')
    return (
      <tr key={id ?? i}>
        <td>
          {id === null ? (
            <span className="indented">{session ?? 'The list of sessions'}</span>
          ) : (
            <Choice
              checked={isTicked}
              onChange={(wanted) => setNotes({ ...notes, [id]: wanted ? AUTO_NOTE : NO_NOTE })}
            >
              {session}
            </Choice>
          )}
        </td>
        <td className={css.notePath}>
          {path}
          <div className={action === 'left' ? css.warningText : 'quiet'}>
            {NOTE_ACTIONS[action]}. {reason}
          </div>
        </td>
        <td className="end">
          {id !== null && (
            <button
              type="button"
              aria-label={`Change the note of ${session}`}
              onClick={() => chooseNote(id, session)}
            >
              Change…
            </button>
          )}
        </td>
      </tr>
    )
  }

  return (
    <Dialog
      widest
      title={`What will be written into ${folder.name}`}
      action={changes.length > 0 ? `Change ${counted(changes.length, 'note')}` : 'Keep it so'}
      disabled={plan.pending || plan.failure !== null}
      onSubmit={() => onWrite({ ...options, notes, previewed: changes.map(({ path }) => path) })}
    >
      <Answered answer={plan}>
        {({ last_style }) => (
          <>
            <p className="quiet">
              Your own words stay as they are. Your choices here are remembered for this folder.
            </p>
            {last_style && (
              <Notice
                actions={
                  <button
                    type="button"
                    onClick={() =>
                      setOptions({ format: asked.format, session: asked.session, ...last_style })
                    }
                  >
                    Keep its options
                  </button>
                }
              >
                The last export to this folder had other options
                {!last_style.quotes && options.quotes && ', and no quotes'}. These would rewrite its blocks.
              </Notice>
            )}
            <table aria-label="Notes">
              <thead>
                <tr>
                  <th>Session</th>
                  <th colSpan={2}>Note</th>
                </tr>
              </thead>
              <tbody>{shown.map(row)}</tbody>
            </table>
            {more}
          </>
        )}
      </Answered>
    </Dialog>
  )
}
