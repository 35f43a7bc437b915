import type { ReactNode } from 'react'
import { formatPath } from '../../shared/contracts/key-path'
import type { DraftCheck } from '../../shared/ipc/catalog-requests'
import { counted } from '../../shared/text/names'
import { attempt, change } from '../app/store'
import { Notice } from '../widgets/States'

/** Below the editor, so that it never moves what is being typed. */
export function Consequences({
  check,
  withProblems,
}: {
  check: DraftCheck
  withProblems: boolean
}): ReactNode {
  return (
    <div
      className="notices"
      role="group"
      aria-label="What saving would do"
      tabIndex={check.affected.length > 3 ? 0 : undefined}
    >
      {check.outdated && (
        <Notice>
          The catalog file was changed elsewhere after this draft began. Discard the draft to see that, or
          save over it.
        </Notice>
      )}
      {withProblems &&
        check.problems.slice(0, 5).map((problem, i) => (
          <Notice key={i} tone="failure">
            {problem.path.length > 0 && <code>{formatPath(problem.path)}: </code>}
            {problem.message}
          </Notice>
        ))}
      {check.affected.slice(0, 40).map((affected) => (
        <AffectedCasts key={`${affected.spell} ${affected.becomes} ${affected.alias}`} {...affected} />
      ))}
    </div>
  )
}

function AffectedCasts({
  spell,
  becomes,
  casts,
  alias,
  unreviewed: waiting,
  sessions,
}: DraftCheck['affected'][number]): ReactNode {
  const keep = attempt(() => change('catalog.keepCasts', waiting))
  const unreviewed = waiting.length
  const willLeave = (becomes === null || alias !== undefined) && unreviewed > 0
  const fate =
    alias !== undefined
      ? `may have been heard as “${alias}”, and would then leave the record, unless you accept them first.`
      : becomes !== null
        ? `will show as ${becomes}.`
        : !willLeave
          ? 'will stay in the record, under a name that no catalog has.'
          : unreviewed === casts
            ? 'will leave the record at the next reading, unless you accept them first.'
            : `will lose their catalog. What you reviewed stays. The ${unreviewed} unreviewed will leave the record at the next reading, unless you accept them first.`
  return (
    <Notice actions={willLeave && <button onClick={keep}>Accept and keep</button>}>
      {counted(casts, 'cast')} of <b>{spell}</b> (in {sessions.slice(0, 3).join(', ')}
      {sessions.length > 3 && ` and ${sessions.length - 3} more`}) {fate}
    </Notice>
  )
}
