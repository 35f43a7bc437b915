import { uniq } from 'es-toolkit'
import type { ReactNode } from 'react'
import type { SessionSummary, SyncConflict } from '../../shared/contracts/campaign'
import { isActive } from '../../shared/contracts/jobs'
import { counted } from '../../shared/text/names'
import { attempt, change, go, toast, useApp } from '../app/store'
import { continueRuns } from '../runs/RunDialog'
import { Notice } from '../widgets/States'

const merge = attempt(async (path: string) => {
  const { taken } = await change('library.mergeConflict', { path })
  toast(`Merged: ${counted(taken, 'decision')} taken from the copy.`)
})

export function ConflictNotices({ conflicts }: { conflicts: SyncConflict[] }): ReactNode {
  return conflicts.map(({ message, mergeable, separable }) => (
    <Notice
      key={message}
      actions={
        <>
          {mergeable !== null && <button onClick={() => merge(mergeable)}>Merge the decisions</button>}
          {separable !== undefined && (
            <button onClick={attempt(() => change('session.keepApart', { id: separable }))}>
              They are two evenings
            </button>
          )}
        </>
      }
    >
      {message}
    </Notice>
  ))
}

/** What a quit, a cancel or a failure left of a batch. */
export function WaitingRunsNotice({ sessions }: { sessions: SessionSummary[] }): ReactNode {
  const isBusy = useApp(({ jobs }) => jobs.some((job) => job.kind === 'run' && isActive(job)))
  const waiting = sessions.filter(({ unfinished }) => unfinished[0]?.profile)
  if (isBusy || waiting.length < 2) return null
  const leave = attempt(async () => {
    for (const { id } of waiting) await change('session.dropUnfinished', { id })
  })
  const models = uniq(waiting.flatMap(({ unfinished }) => unfinished.flatMap(({ profile }) => profile ?? [])))
  const actions = (
    <>
      {models.map((model) => (
        <button key={model} onClick={() => continueRuns(waiting, model)}>
          {models.length > 1 ? `Continue those with ${model}…` : 'Continue them…'}
        </button>
      ))}
      <button onClick={leave}>Leave them</button>
    </>
  )
  return <Notice actions={actions}>A model’s run didn’t finish in {waiting.length} sessions.</Notice>
}

export function SetupNotice(): ReactNode {
  const isOffered = useApp(({ library, jobs }) => library?.needs_setup && !jobs.some(isActive))
  const actions = (
    <>
      <button className="primary" onClick={() => go({ kind: 'setup' })}>
        Set up the table
      </button>
      <button onClick={attempt(() => change('setup.apply', null))}>Not now</button>
    </>
  )
  return (
    isOffered && (
      <Notice tone="news" actions={actions}>
        Casts go by their speakers’ names until you say who plays whom. One page has guesses for all of it.
      </Notice>
    )
  )
}
