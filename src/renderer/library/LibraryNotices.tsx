import type { ReactNode } from 'react'
import type { SyncConflict, SessionSummary } from '../../shared/contracts/campaign'
import { isActive } from '../../shared/contracts/jobs'
import { counted } from '../../shared/text/names'
import { whyStale } from '../../shared/wording/rerun-words'
import { readAgain } from '../app/rerun'
import { attempt, change, toast, useApp } from '../app/store'
import { Notice } from '../widgets/States'

export function StaleNotice({ sessions }: { sessions: SessionSummary[] }): ReactNode {
  const busy = useApp(({ jobs }) => jobs.some(isActive))
  const stale = sessions.filter((session) => session.stale.length > 0)
  if (busy || stale.length === 0) return null
  const them = stale.length === 1 ? 'it' : 'them'
  return (
    <Notice tone="news" actions={<button onClick={() => readAgain(null)}>Read {them} again</button>}>
      {counted(stale.length, 'session is', 'sessions are')} out of date:{' '}
      {whyStale(stale.flatMap((session) => session.stale))}. Reading {them} again offline keeps your review.
    </Notice>
  )
}

const merge = attempt(async (path: string) => {
  const { taken } = await change('library.mergeConflict', { path })
  toast(`Merged: ${counted(taken, 'decision')} taken from the copy.`)
})

export function ConflictNotices({ conflicts }: { conflicts: SyncConflict[] }): ReactNode {
  return conflicts.map(({ message, mergeable }) => (
    <Notice
      key={message}
      actions={mergeable !== null && <button onClick={() => merge(mergeable)}>Merge the decisions</button>}
    >
      {message}
    </Notice>
  ))
}
