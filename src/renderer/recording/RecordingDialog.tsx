import { type ReactNode, useState } from 'react'
import {
  type RecordedPart,
  type RecordingFile,
  recordingLinkSchema,
  type SessionRecording,
} from '../../shared/contracts/recording'
import { withScheme } from '../../shared/contracts/server-address'
import { ask } from '../app/api'
import { attempt, change, openDialog } from '../app/store'
import { Dialog } from '../widgets/Dialog'
import { Field } from '../widgets/Field'

interface PartForm {
  url: string
  file: RecordingFile | null
  offset: string
}

export const askForRecording = attempt(async (id: string) =>
  openDialog(<RecordingDialog id={id} parts={await ask('recordings.view', { id })} />),
)

function formOfPart({ recording }: RecordedPart): PartForm {
  return {
    url: recording?.kind === 'link' ? recording.url : '',
    file: recording?.kind === 'file' ? recording : null,
    offset: String(recording?.offset ?? 0),
  }
}

/** Seconds, or a time such as -1:30. */
function secondsIn(typed: string): number {
  const [, sign, time] = /^\s*([+−-]?)\s*(\d+(?::\d\d?){0,2}(?:\.\d+)?|)\s*$/.exec(typed) ?? []
  if (time === undefined)
    throw new Error(`“${typed}” isn't an offset. Give seconds, such as 90, or a time, such as -1:30.`)
  return (
    (sign === '' || sign === '+' ? 1 : -1) *
    time.split(':').reduce((total, part) => total * 60 + Number(part), 0)
  )
}

function recordingOf({ url, file, offset }: PartForm): SessionRecording | null {
  if (file) return { ...file, kind: 'file', offset: secondsIn(offset) }
  if (url.trim() === '') return null
  const link = recordingLinkSchema.safeParse(withScheme(url)).data
  if (link === undefined) throw new Error(`“${url}” isn't a web address.`)
  return { kind: 'link', url: link, offset: secondsIn(offset) }
}

function RecordingDialog({ id, parts }: { id: string; parts: RecordedPart[] }): ReactNode {
  const [forms, setForms] = useState(parts.map(formOfPart))
  const save = (): Promise<void> =>
    change('recordings.set', {
      id,
      parts: forms.map((form, i) => ({ digest: parts[i]?.digest ?? '', recording: recordingOf(form) })),
    })
  return (
    <Dialog wide title="The recording" action="Save" onSubmit={save}>
      <p className="quiet">
        A link opens in your browser. A file plays here, from where it lies, and is never copied.
      </p>
      {forms.map((form, i) => {
        const set = (changes: Partial<PartForm>): void =>
          setForms((now) => now.with(i, { ...form, ...changes }))
        const pick = attempt(async () => set({ file: (await ask('recordings.pick')) ?? form.file }))
        return (
          <fieldset key={i}>
            {parts.length > 1 && (
              <legend>
                Part {i + 1}: {parts[i]?.name}
              </legend>
            )}
            {!form.file && (
              <Field label="Link">
                <input type="text" value={form.url} onChange={({ target }) => set({ url: target.value })} />
              </Field>
            )}
            <div className="buttons">
              {form.file && <b>{form.file.name}</b>}
              <button type="button" onClick={pick}>
                Choose a file…
              </button>
              {form.file && (
                <button type="button" onClick={() => set({ file: null })}>
                  Remove the file
                </button>
              )}
            </div>
            <Field
              label="Offset"
              hint="What to add to the transcript’s times to get the recording’s, such as 90 or -1:30."
            >
              <input
                type="text"
                value={form.offset}
                onChange={({ target }) => set({ offset: target.value })}
              />
            </Field>
          </fieldset>
        )
      })}
    </Dialog>
  )
}
