import type { ReactNode } from 'react'
import { isActive, type Job } from '../../shared/contracts/jobs'
import { counted } from '../../shared/text/names'
import { sessionLabel } from '../../shared/wording/cast-words'
import { ask } from '../app/api'
import { attempt, useApp } from '../app/store'
import { askHowToRead } from '../library/imports'
import { classes } from '../widgets/classes'
import css from './shell.module.css'

const MOST_SHOWN = 30
/** Failures that choosing a format or columns may mend. */
const MISREADINGS = [
  'unknown_columns',
  'unknown_format',
  'wrong_format',
  'bad_table',
  'bad_times',
  'bad_json',
]

const idsOf = (jobs: Job[]): number[] => jobs.map(({ id }) => id)

/** The engine's message for a table names a command-line flag, so the window words its own. */
function failureWords({ label, failure }: Job): string | undefined {
  return failure?.code === 'unknown_columns'
    ? `${label} is a table, and its headers don’t say which column is which.`
    : failure?.message
}

/** Shows the jobs that are running, and those that failed or need attention. */
export function JobTray(): ReactNode {
  const jobs = useApp((state) => state.jobs)
  const progress = useApp((state) => state.progress)
  const imports = jobs.filter((job) => job.kind === 'add' && job.state !== 'cancelled')
  const waiting = imports.filter(isActive)
  const runs = jobs.filter((job) => job.kind !== 'add' && isActive(job))
  const failed = jobs.filter(({ state }) => state === 'failed')
  const duplicates = jobs.filter(({ state }) => state === 'duplicate')
  const twins = jobs.filter(({ state }) => state === 'twin')
  if (waiting.length + runs.length + failed.length + duplicates.length + twins.length === 0 && !progress)
    return null
  const done = imports.length - waiting.length
  return (
    <section className={css.tray} aria-label="Work under way">
      {progress && (
        <div className={css.job}>
          <span>
            Looking through {progress.done + 1} of {progress.total}
          </span>
          <progress aria-label="Looked through" max={progress.total} value={progress.done} />
          <button onClick={attempt(() => ask('jobs.stopLooking'))}>Stop</button>
        </div>
      )}
      {waiting.length > 0 && (
        <div className={css.job}>
          <span>
            Reading {waiting[0]?.label}
            {imports.length > 1 && (
              <span className="quiet">
                {' '}
                · {done} of {imports.length} done
              </span>
            )}
          </span>
          <progress
            aria-label="Transcripts added"
            max={imports.length}
            value={imports.length > 1 ? done : undefined}
          />
          <button onClick={attempt(() => ask('jobs.cancel', idsOf(waiting)))}>Cancel</button>
        </div>
      )}
      {runs.slice(0, 3).map((job) => (
        <RunProgress key={job.id} job={job} />
      ))}
      {runs.length > 1 && (
        <div className={css.job}>
          <span className="quiet">
            {runs.length > 3 && `${counted(runs.length - 3, 'more run')} waiting`}
          </span>
          <button onClick={attempt(() => ask('jobs.cancel', idsOf(runs)))}>Cancel all</button>
        </div>
      )}
      {duplicates.length > 0 && (
        <div className={css.job}>
          <span>
            {counted(duplicates.length, 'transcript')} already here, and not added again:{' '}
            {duplicates
              .slice(0, 3)
              .map(({ label }) => label)
              .join(', ')}
            {duplicates.length > 3 && ', …'}
          </span>
          <button onClick={attempt(() => ask('jobs.dismiss', idsOf(duplicates)))}>Dismiss</button>
        </div>
      )}
      {twins.slice(0, MOST_SHOWN).map(({ id: job, label, remark }) => (
        <div key={job} className={classes(css.job, css.wordy)}>
          <span>
            {label} was passed over, as another version of “{remark}”.
          </span>
          <button onClick={attempt(() => ask('jobs.settleTwin', { job, as: 'replacement' }))}>
            Replace its transcript
          </button>
          <button onClick={attempt(() => ask('jobs.settleTwin', { job, as: 'new' }))}>Add it anyway</button>
          <button onClick={attempt(() => ask('jobs.dismiss', [job]))}>Dismiss</button>
        </div>
      ))}
      {failed.slice(0, MOST_SHOWN).map((job) => (
        <div key={job.id} className={classes(css.job, css.failure)} role="alert">
          <span>
            {job.kind === 'run' && <SessionName id={job.session} />}
            {failureWords(job)}
          </span>
          {MISREADINGS.includes(job.failure?.code ?? '') && (
            <button onClick={() => askHowToRead(job)}>Say how to read it…</button>
          )}
          <button onClick={attempt(() => ask('jobs.dismiss', [job.id]))}>Dismiss</button>
        </div>
      ))}
      {failed.length > 1 && (
        <div className={css.job}>
          <span className="quiet">{counted(failed.length, 'failure')}</span>
          <button onClick={attempt(() => ask('jobs.dismiss', idsOf(failed)))}>Dismiss all</button>
        </div>
      )}
    </section>
  )
}

function SessionName({ id }: { id: string | null }): ReactNode {
  const session = useApp(({ library }) => library?.sessions.find((each) => each.id === id))
  return session && `${sessionLabel(session)}: `
}

function RunProgress({ job: { id, label, session, chunks, casts, remark, state } }: { job: Job }): ReactNode {
  const progress =
    chunks.total > 0 ? `part ${chunks.done} of ${chunks.total}` : state === 'queued' ? 'waiting' : 'starting'
  return (
    <div className={css.job}>
      <span>
        <SessionName id={session} />
        {label}
        <span className="quiet">
          {' '}
          · {remark ?? progress}
          {chunks.rejected > 0 && `, ${chunks.rejected} unread`}
        </span>
      </span>
      <progress
        aria-label="Parts read"
        max={chunks.total || 1}
        value={chunks.total > 0 ? chunks.done : undefined}
      />
      <button onClick={attempt(() => ask('jobs.cancel', [id]))}>Cancel</button>
      {casts.length > 0 && (
        <ul className={css.arrivals} aria-label="Casts so far">
          <li className="quiet">{counted(casts.length, 'cast')} so far</li>
          {casts
            .slice(-12)
            .toReversed()
            .map(({ spell, caster }, i) => (
              <li key={casts.length - i}>
                <b>{spell}</b> {caster}
              </li>
            ))}
        </ul>
      )}
    </div>
  )
}
