import { partition } from 'es-toolkit'
import type { ReactNode } from 'react'
import type { SessionView } from '../../shared/contracts/campaign'
import { isActive } from '../../shared/contracts/jobs'
import type { Warning } from '../../shared/contracts/source'
import { counted } from '../../shared/text/names'
import { linesLabel } from '../../shared/wording/cast-words'
import { verdictInWords } from '../../shared/wording/verdict-words'
import { ask } from '../app/api'
import { attempt, change, go, type SessionTab, useApp } from '../app/store'
import { ConflictNotices } from '../library/LibraryNotices'
import { continueRuns } from '../runs/RunDialog'
import { Notice } from '../widgets/States'
import { askFormat } from './SessionMenu'

export function SessionNotices({ session, tab }: { session: SessionView; tab: SessionTab }): ReactNode {
  const { id, unread, unassigned, problems, has_run, verdict } = session
  const [unfinished] = session.unfinished
  const [doubts, warnings] = partition(session.warnings, ({ code }) => code === 'doubtful_reading')
  const dismiss = (some: Warning[]): ReactNode => (
    <button
      onClick={attempt(() =>
        change('session.dismissWarnings', { id, messages: some.map(({ message }) => message) }),
      )}
    >
      Dismiss
    </button>
  )
  // A job that is done counts too, since the session is read again only a moment later.
  const running = useApp(({ jobs }) =>
    jobs.some((job) => (isActive(job) || job.state === 'done') && (job.session ?? id) === id),
  )
  const conflicts = useApp(({ library }) => library?.conflicts) ?? []
  const show = (to: SessionTab, label: string): ReactNode => (
    <button onClick={() => go({ kind: 'session', id, tab: to })}>{label}</button>
  )
  const overrule = (reader: 'model' | 'offline' | null, label: string): ReactNode => (
    <button onClick={attempt(() => change('session.chooseReader', { id, reader }))}>{label}</button>
  )
  // A model's run is continued only once the user has seen where it goes.
  const resume = attempt(async () =>
    unfinished?.profile
      ? continueRuns([session], unfinished.profile)
      : ask('run.start', { orders: [{ id, choice: { profile: null } }], origin: null }),
  )
  return (
    <div className="notices">
      {problems.map((problem) => (
        <Notice key={problem} tone="failure">
          A file couldn’t be read, and was left as it is. {problem}
        </Notice>
      ))}
      <ConflictNotices conflicts={conflicts.filter((conflict) => conflict.session === id)} />
      {unfinished && !running && (
        <Notice
          actions={
            <>
              <button onClick={resume}>Continue</button>
              {has_run && (
                <button onClick={attempt(() => change('session.dropUnfinished', { id }))}>Leave it</button>
              )}
            </>
          }
        >
          {unfinished.profile === null
            ? 'This transcript is saved, but hasn’t been read for spells yet.'
            : `A run with ${unfinished.profile} didn’t finish. What it was answered is kept, and Continue shows what is left to pay for.`}
        </Notice>
      )}
      {tab === 'review' && verdict && (
        <Notice
          tone="news"
          actions={
            <>
              {verdict.read_nothing
                ? show('runs', 'See why')
                : verdict.standing !== 'model' && overrule('model', 'Use the model’s list')}
              {verdict.standing !== 'offline' && overrule('offline', 'Use the offline list')}
              {verdict.is_overruled && overrule(null, 'Let the exam decide')}
            </>
          }
        >
          {verdictInWords(verdict)}
        </Notice>
      )}
      {tab === 'review' && unread.length > 0 && (
        <Notice actions={show('runs', 'See why')}>
          {counted(unread.length, 'part')} of this session couldn’t be read, so casts may be missing:{' '}
          {unread.slice(0, 4).map(linesLabel).join(', ')}
          {unread.length > 4 && ', …'}
        </Notice>
      )}
      {tab === 'review' && unassigned > 0 && (
        <Notice tone="news" actions={show('speakers', 'Say who is who')}>
          {counted(unassigned, 'cast')} by speakers who have only a number.
        </Notice>
      )}
      {doubts.length > 0 && (
        <Notice
          actions={
            <>
              {!session.joined && <button onClick={() => askFormat(session)}>Read it another way…</button>}
              {dismiss(doubts)}
            </>
          }
        >
          {doubts.map(({ message }) => message).join('\n')}
        </Notice>
      )}
      {tab === 'review' && warnings.length > 0 && (
        <Notice tone="news" actions={dismiss(warnings)}>
          {warnings.length === 1 ? (
            warnings[0]?.message
          ) : (
            <details>
              <summary>{warnings.length} remarks on how this was read</summary>
              {warnings.map(({ message }) => message).join('\n')}
            </details>
          )}
        </Notice>
      )}
    </div>
  )
}
