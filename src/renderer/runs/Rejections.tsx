import type { ReactNode } from 'react'
import { linesLabel } from '../../shared/wording/cast-words'
import type { RunReport } from '../../shared/contracts/inspection'
import { counted } from '../../shared/text/names'
import { openDialog } from '../app/store'
import { TeachDialog } from '../catalog/TeachDialog'
import { useLimit } from '../widgets/use-limit'
import { classes } from '../widgets/classes'
import css from './runs.module.css'

type ReportedRejection = RunReport['rejections'][number]

const byValidator: Record<string, string> = {
  'extract/dnd/spells/shape': 'The model’s answer wasn’t a proper list of casts.',
  'extract/dnd/moments/shape': 'The model’s answer wasn’t a proper list of moments.',
  'extract/dnd/moments/source_refs': 'The model cited lines that it wasn’t given.',
  'extract/dnd/spells/catalog': 'The model named a spell that isn’t in your catalog.',
  'extract/dnd/spells/source_refs': 'The model cited lines that it wasn’t given.',
}

/** A reply that no validator saw has a message that is already in plain words. */
function inPlainWords({ validator, message }: ReportedRejection): string {
  return byValidator[validator ?? ''] ?? message
}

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
            {inPlainWords(rejection)}
          </p>
          <div className="buttons">
            {rejection.unknown_names.slice(0, 20).map((name) => (
              <button key={name} onClick={() => openDialog(<TeachDialog heard={name} />)}>
                Add “{name}” to the catalog…
              </button>
            ))}
          </div>
          <ol className="quiet">
            {rejection.history.map(({ validator, reason_code, message }, i) => (
              <li key={i} className="verbatim">
                Attempt {i + 1}: <code>{reason_code}</code>
                {validator !== null && ` from ${validator}`}. {message}
              </li>
            ))}
          </ol>
        </article>
      ))}
      {more}
    </section>
  )
}
