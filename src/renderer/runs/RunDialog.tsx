import { type ReactNode, useState } from 'react'
import type { RunChoice, SessionSummary } from '../../shared/contracts/campaign'
import type { RunOrder } from '../../shared/ipc/desktop-requests'
import { counted } from '../../shared/text/names'
import { profileCalled } from '../../shared/contracts/profile-names'
import { ask } from '../app/api'
import { go, openDialog } from '../app/store'
import { useAnswer } from '../app/use-answer'
import { Dialog, useCloseDialog } from '../widgets/Dialog'
import { Choice } from '../widgets/Field'
import { Notice } from '../widgets/States'
import { EarlierAnswersChoice, Estimate } from './Estimate'
import { KeyPrompt } from './KeyPrompt'

/** Every model run starts here, so nothing is sent before the user has seen where it goes. */
export function RunDialog({
  ids,
  choice: start = { profile: null },
  waiting,
}: {
  ids: string[]
  choice?: RunChoice
  /** Unfinished runs to go on with, each as it was begun. */
  waiting?: RunOrder[]
}): ReactNode {
  const [choice, setChoice] = useState<RunChoice>({ ...start, keep_answers: true })
  const [withMoments, setWithMoments] = useState(false)
  const close = useCloseDialog()
  const listed = useAnswer('profiles.list', undefined)
  const profiles = listed.value?.profiles ?? []
  const model = profileCalled(profiles, choice.profile)
  const { profile, keep_answers } = choice
  const choices: RunChoice[] = model && withMoments ? [choice, { ...choice, find: 'moments' }] : [choice]
  const orders =
    waiting?.map(({ id, choice: begun }) => ({
      id,
      // A fresh reading whose turn never came is still a fresh one.
      choice: { ...begun, profile, keep_answers: keep_answers && begun.keep_answers !== false },
    })) ?? ids.flatMap((id) => choices.map((each) => ({ id, choice: each })))
  const answer = useAnswer('run.estimate', model ? orders : null, JSON.stringify(model ?? null))
  const estimate = model && !answer.pending ? answer.value : undefined
  const retrying = start.retry_of !== undefined
  const needsModel = retrying || start.find !== undefined || waiting !== undefined
  const isOffline = choice.profile === null
  const sendsNothing = estimate !== undefined && estimate.requests + estimate.chunker_requests === 0
  async function run(): Promise<void> {
    await ask('run.start', { orders: estimate?.orders ?? orders, origin: estimate?.origin ?? null })
  }

  return (
    <Dialog
      title={waiting ? `Continue ${counted(waiting.length, 'run')}` : titleOf(start, ids.length)}
      action={isOffline && !needsModel ? 'Run offline' : sendsNothing ? 'Use the answers' : 'Send and run'}
      disabled={
        isOffline
          ? needsModel || choice.rechunk === 'scenes'
          : !estimate || model?.key === 'missing' || (sendsNothing && estimate.reused_chunks === 0)
      }
      onSubmit={run}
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
        <legend>Read {(waiting ?? ids).length > 1 ? 'them' : 'it'} with</legend>
        {!needsModel && (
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
            checked={name === model?.name}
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
      {model && !needsModel && !start.rechunk && (
        <Choice checked={withMoments} onChange={setWithMoments}>
          Have it propose moments too
        </Choice>
      )}
      {(listed.failure ?? (model && answer.failure)) && (
        <Notice tone="failure">{(listed.failure ?? answer.failure)?.message}</Notice>
      )}
      {model?.key === 'missing' && (
        <KeyPrompt key={model.name} model={model} hasKeyring={listed.value?.has_keyring ?? false} />
      )}
      {model && answer.pending && <p className="quiet">Counting what would be sent…</p>}
      {model && estimate && <Estimate estimate={estimate} model={model} />}
      {model && answer.value && (
        <EarlierAnswersChoice
          earlier={answer.value.earlier_answers}
          reused={answer.value.reused_chunks}
          keep={choice.keep_answers ?? false}
          onChange={(keep_answers) => setChoice({ ...choice, keep_answers })}
        />
      )}
      <p className="quiet">Your review is kept, whatever the run finds.</p>
    </Dialog>
  )
}

/** Only the runs begun with that model, since another would have to read them from the start. */
export function continueRuns(sessions: SessionSummary[], profile: string): void {
  const waiting = sessions.flatMap(({ id, unfinished }) =>
    unfinished.filter((choice) => choice.profile === profile).map((choice) => ({ id, choice })),
  )
  openDialog(<RunDialog ids={[]} choice={{ profile }} waiting={waiting} />)
}

function titleOf({ retry_of, find, rechunk }: RunChoice, sessions: number): string {
  if (retry_of !== undefined) return 'Try the unread parts again'
  if (find) return 'Have a model propose moments'
  return rechunk
    ? 'Re-chunk and run'
    : sessions > 1
      ? `Run ${sessions} sessions again`
      : 'Run this session again'
}
