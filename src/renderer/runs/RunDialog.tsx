import { type ReactNode, useState } from 'react'
import type { RunChoice } from '../../shared/campaign'
import type { PreviewView, ProfileView } from '../../shared/ipc/desktop-requests'
import { costLabel } from '../../shared/manifest-facts'
import { isOnThisComputer } from '../../shared/model-presets'
import { counted } from '../../shared/names'
import { ask } from '../app/api'
import { go } from '../app/store'
import { useAnswer } from '../app/use-answer'
import { Dialog, useCloseDialog } from '../widgets/Dialog'
import { Choice } from '../widgets/Field'
import { Notice } from '../widgets/States'

/** Every model run starts here, so nothing is sent before the user has seen where it goes. */
export function RunDialog({
  id,
  choice: start = { profile: null },
}: {
  id: string
  choice?: RunChoice
}): ReactNode {
  const [choice, setChoice] = useState(start)
  const close = useCloseDialog()
  const listed = useAnswer('profiles.list', undefined)
  const profiles = listed.value?.profiles ?? []
  const model = profiles.find(({ name }) => name === choice.profile)
  const answer = useAnswer(
    'run.preview',
    model ? { id, choice, everything: false } : null,
    JSON.stringify(model ?? null),
  )
  const preview = model && !answer.pending ? answer.value : undefined
  const tooLarge = preview?.requests.filter(({ fits }) => !fits).length ?? 0
  const retrying = start.retry_of !== undefined
  const isOffline = choice.profile === null
  const canSend = preview !== undefined && (tooLarge === 0 || choice.rechunk === 'scenes')

  return (
    <Dialog
      title={
        retrying
          ? 'Try the unread parts again'
          : start.rechunk
            ? 'Re-chunk and run'
            : 'Run this session again'
      }
      action={isOffline ? 'Run offline' : 'Send and run'}
      disabled={isOffline ? retrying || choice.rechunk === 'scenes' : !canSend}
      onSubmit={() => ask('run.start', { id, choice, origin: preview?.origin ?? null })}
    >
      {start.rechunk && (
        <fieldset>
          <legend>Cut the transcript</legend>
          <Choice
            group="cut"
            checked={choice.rechunk === 'size'}
            onChange={() => setChoice({ ...choice, rechunk: 'size' })}
          >
            By size <span className="quiet">Free</span>
          </Choice>
          <Choice
            group="cut"
            checked={choice.rechunk === 'scenes'}
            onChange={() => setChoice({ ...choice, rechunk: 'scenes' })}
          >
            By scenes <span className="quiet">A model reads the session once more, to find them</span>
          </Choice>
        </fieldset>
      )}
      <fieldset>
        <legend>Read it with</legend>
        {!retrying && (
          <Choice
            group="with"
            checked={isOffline}
            disabled={choice.rechunk === 'scenes'}
            onChange={() => setChoice({ ...choice, profile: null })}
          >
            The offline extractor <span className="quiet">Nothing leaves this computer</span>
          </Choice>
        )}
        {profiles.map(({ name, profile, from_campaign }) => (
          <Choice
            key={name}
            group="with"
            checked={name === choice.profile}
            onChange={() => setChoice({ ...choice, profile: name })}
          >
            {name}{' '}
            <span className="quiet">
              {profile.model}
              {from_campaign && ', from this campaign’s own config'}
            </span>
          </Choice>
        ))}
        <button
          type="button"
          className="link"
          onClick={() => {
            close()
            go({ kind: 'settings' })
          }}
        >
          Set up a model…
        </button>
      </fieldset>
      {(listed.failure ?? (model && answer.failure)) && (
        <Notice tone="failure">{(listed.failure ?? answer.failure)?.message}</Notice>
      )}
      {model && answer.pending && <p className="quiet">Counting what would be sent…</p>}
      {model && preview && <Estimate preview={preview} model={model} />}
      {tooLarge > 0 && choice.rechunk !== 'scenes' && (
        <Notice
          actions={
            !choice.rechunk &&
            !retrying && (
              <button type="button" onClick={() => setChoice({ ...choice, rechunk: 'size' })}>
                Cut it anew
              </button>
            )
          }
        >
          {counted(tooLarge, 'part')} won’t fit this model’s context of{' '}
          {counted(model?.profile.context_tokens ?? 0, 'token')}.
          {(choice.rechunk || retrying) && ' Give the model a larger context in Settings.'}
        </Notice>
      )}
      <p className="quiet">Your review is kept, whatever the run finds.</p>
    </Dialog>
  )
}

function Estimate({ preview, model }: { preview: PreviewView; model: ProfileView }): ReactNode {
  const { requests, chunker_requests, tokens, cost, origin } = preview
  const total = requests.length + chunker_requests.length
  const local = isOnThisComputer(model.profile.base_url)
  return (
    <>
      {model.from_campaign && (
        <Notice>This server is named by the campaign, not by you. Send only if you trust it.</Notice>
      )}
      <dl className="facts estimate" aria-label="What would be sent">
        <dt>Sent to</dt>
        <dd>
          <b>{new URL(origin ?? model.profile.base_url).host}</b>
          {local ? ', on this computer' : origin?.startsWith('http:') && ', unencrypted'}
          {model.key !== 'none' && ', with your key'}
        </dd>
        <dt>Requests</dt>
        <dd>
          {total === 0
            ? 'None: every part is already read'
            : chunker_requests.length > 0
              ? `About ${total}, of which ${chunker_requests.length} to find the scenes`
              : total}
        </dd>
        <dt>Tokens</dt>
        <dd>About {tokens.toLocaleString('en-US')}</dd>
        <dt>Cost</dt>
        <dd>
          {cost === null
            ? 'Not known: this model has no prices set'
            : `${costLabel(cost)}, if no part needs a retry`}
        </dd>
      </dl>
    </>
  )
}
