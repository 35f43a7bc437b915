import type { ReactNode } from 'react'
import type { SyncConflict } from '../../shared/contracts/campaign'
import { counted } from '../../shared/text/names'
import { attempt, change, toast } from '../app/store'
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
