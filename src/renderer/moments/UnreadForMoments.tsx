import type { ReactNode } from 'react'
import { counted } from '../../shared/text/names'
import { linesLabel } from '../../shared/wording/cast-words'
import { openDialog } from '../app/store'
import { useAnswer } from '../app/use-answer'
import { RunDialog } from '../runs/RunDialog'
import { Notice } from '../widgets/States'

/** Without it, a part that the latest run for moments couldn't read would look like one in which nothing happened. */
export function UnreadForMoments({ id }: { id: string }): ReactNode {
  const session = useAnswer('session.view', { id }).value
  const run = session?.runs.findLast(
    ({ kind, source_digest }) => kind === 'moment' && source_digest === session.source_digest,
  )
  const report = useAnswer('run.report', run ? { id, run: run.id } : null).value
  if (!run || report?.manifest.run_id !== run.id) return null
  const unread = report.chunks.filter(({ state }) => state === 'rejected')
  if (unread.length === 0) return null
  const profile = report.manifest.lanes[0]?.llm_profile?.name ?? null
  const retry = (): void =>
    openDialog(<RunDialog ids={[id]} choice={{ profile, find: 'moments', retry_of: run.id }} />)
  return (
    <div className="notices">
      <Notice actions={<button onClick={retry}>Try these again…</button>}>
        The model couldn’t read {counted(unread.length, 'part')}, so moments may be missing:{' '}
        {unread.slice(0, 4).map(linesLabel).join(', ')}
        {unread.length > 4 && ', …'}
      </Notice>
    </div>
  )
}
