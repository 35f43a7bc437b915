import type { ReactNode } from 'react'
import type { RunReport } from '../../shared/contracts/inspection'
import { counted } from '../../shared/text/names'
import { linesLabel } from '../../shared/wording/cast-words'
import { attemptInWords, rejectionSummary } from '../../shared/wording/rejection-words'
import { openDialog } from '../app/store'
import { TeachDialog } from '../catalog/TeachDialog'
import { classes } from '../widgets/classes'
import { useLimit } from '../widgets/use-limit'
import css from './runs.module.css'

type ReportedRejection = RunReport['rejections'][number]

export function Rejections({
  rejections,
  onRetry,
}: {
  rejections: ReportedRejection[]
  onRetry: (() => void) | null
}): ReactNode {
  const { shown, more } = useLimit(rejections, 20)
  if (rejections.length === 0) return null
  return (
    <section className="stack" aria-label="Unread parts">
      <div className="buttons">
        <h2>{counted(rejections.length, 'part')} couldn’t be read</h2>
        <span className="quiet grow">Trying again asks for these alone, with today’s catalog.</span>
        {onRetry && (
          <button className="primary" onClick={onRetry}>
            Try these again…
          </button>
        )}
      </div>
      {shown.map((rejection) => (
        <article key={rejection.chunk} className={classes('stack', css.rejection)}>
          <p>
            <b>
              Part {rejection.chunk}, {linesLabel(rejection)}.
            </b>{' '}
            {rejectionSummary(rejection)}
          </p>
          <div className="buttons">
            {rejection.unknown_names.slice(0, 20).map((name) => (
              <button key={name} onClick={() => openDialog(<TeachDialog heard={name} />)}>
                Add “{name}” to the catalog…
              </button>
            ))}
          </div>
          <ol className="quiet">
            {rejection.history.map((attempt, i) => (
              <li key={i} className="verbatim" title={attempt.reason_code}>
                Attempt {i + 1}: {attemptInWords(attempt)}
              </li>
            ))}
          </ol>
        </article>
      ))}
      {more}
    </section>
  )
}
