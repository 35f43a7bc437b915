import type { ReactNode } from 'react'
import type { SyncConflict } from '../../shared/contracts/campaign'
import { isActive } from '../../shared/contracts/jobs'
import { counted } from '../../shared/text/names'
import { attempt, change, go, toast, useApp } from '../app/store'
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
