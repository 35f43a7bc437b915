import { type ReactNode, useState } from 'react'
import { linesLabel } from '../../shared/wording/cast-words'
import type { PreviewView } from '../../shared/ipc/desktop-requests'
import { counted } from '../../shared/text/names'
import { useAnswer } from '../app/use-answer'
import { Select } from '../widgets/Field'
import { Scroll } from '../widgets/Page'
import { Answered, Failed, Notice } from '../widgets/States'
import css from './runs.module.css'

export function PromptPreview({ id }: { id: string }): ReactNode {
  const profiles = useAnswer('profiles.list', undefined).value?.profiles ?? []
  const [profile, setProfile] = useState('')
  const [lane, setLane] = useState<'spells' | 'moments'>('spells')
  const answer = useAnswer('run.preview', {
    id,
    choice: { profile: profile || null, find: lane === 'moments' ? lane : undefined },
    everything: true,
  })
  const chooser = (
    <>
      <Select
        label="Asking for"
        value={lane}
        onChange={setLane}
        options={[
          ['spells', 'Spells'],
          ['moments', 'Moments'],
        ]}
      />
      {profiles.length > 0 && (
        <Select
          label="Model"
          value={profile}
          onChange={setProfile}
          options={[
            ['', 'Any model with an 8k context'],
            ...profiles.map(({ name }) => [name, name] as const),
          ]}
        />
      )}
    </>
  )
  // The list of models stays visible on failure, because choosing another may be the remedy.
  if (answer.failure) {
    return (
      <>
        <div className="toolbar">{chooser}</div>
        <Failed failure={answer.failure} />
      </>
    )
  }
  return <Answered answer={answer}>{(preview) => <Requests preview={preview} chooser={chooser} />}</Answered>
}

function Requests({ preview, chooser }: { preview: PreviewView; chooser: ReactNode }): ReactNode {
  const [chosen, setChosen] = useState(0)
  const requests = [...preview.chunker_requests, ...preview.requests]
  const position = Math.min(chosen, requests.length - 1)
  const request = requests[position]
  return (
    <>
      <div className="toolbar">
        <button disabled={position <= 0} onClick={() => setChosen(position - 1)}>
          Previous
        </button>
        <button disabled={position >= requests.length - 1} onClick={() => setChosen(position + 1)}>
          Next
        </button>
        <p className="grow" role="status">
          <b>
            Request {position + 1} of {requests.length}
          </b>{' '}
          <span className="quiet">
            {request && `${linesLabel(request)}, about ${counted(request.tokens, 'token')}`}
          </span>
        </p>
        {chooser}
      </div>
      <Scroll label="Messages">
        <div className="stack narrow">
          <p className="quiet">
            This is exactly what a model would be sent: about {counted(preview.tokens, 'token')} in all.
            Looking at it sends nothing.
          </p>
          {request?.fits === false && (
            <Notice>This request and its reply won’t fit the model’s context.</Notice>
          )}
          {request?.parts.map(({ label, role, text, tokens }, i) => (
            <details key={label} className={css.promptPart} open={i === 0 || i === request.parts.length - 1}>
              <summary>
                <b>{label}</b>{' '}
                <span className="quiet">
                  {role} message, {counted(tokens, 'token')}
                </span>
              </summary>
              <pre className="verbatim">{text}</pre>
            </details>
          ))}
        </div>
      </Scroll>
    </>
  )
}
