import { type ReactNode, useCallback, useDeferredValue, useEffect, useMemo, useState } from 'react'
import { useStore } from 'zustand'
import type { SessionView } from '../../shared/contracts/campaign'
import type { Conflict } from '../../shared/contracts/glossary'
import type { Unit } from '../../shared/contracts/source'
import { counted } from '../../shared/text/names'
import { isRecorded } from '../../shared/wording/cast-words'
import { useHistory } from '../app/commands'
import { onRefresh } from '../app/queries'
import { useAnswer } from '../app/use-answer'
import { PlayerBar } from '../recording/PlayerBar'
import { Failed, Working } from '../widgets/States'
import { CastDetail } from './CastDetail'
import { CastFilters } from './CastFilters'
import { CastList } from './CastList'
import { reviewActions, useReviewKeys } from './keys'
import { LineActions } from './LineActions'
import { Reviewer } from './review-store'
import { Timeline } from './Timeline'
import { Transcript } from './Transcript'
import { TranscriptBar } from './TranscriptBar'
import css from './review.module.css'

interface ReviewProps {
  session: SessionView
  units: Unit[]
  /** Where to begin, when a search or a chart led here. */
  cast?: string
  line?: number
}

export function Review({ session, units, cast, line }: ReviewProps): ReactNode {
  const [reviewer] = useState(() => new Reviewer(session.id, { cast, line }))
  const loaded = useStore(reviewer.store, ({ view }) => view !== null)
  // The list and the transcript are laid out in turn, so that neither holds up a key for long.
  const listed = useDeferredValue(loaded)
  const failure = useStore(reviewer.store, (state) => state.failure)
  useEffect(() => {
    reviewer.load()
    return onRefresh((sessions) => {
      if (sessions?.includes(reviewer.id) ?? true) reviewer.load()
    })
  }, [reviewer])

  const names = useAnswer('spells.names', undefined).value ?? []
  const terms = useAnswer('glossary.inSession', listed ? { id: session.id } : null).value
  const momentRows = useAnswer('moments.view', { id: session.id }).value?.rows
  const moments = useMemo(
    () => momentRows?.filter((row) => isRecorded(row) && !row.misfit) ?? [],
    [momentRows],
  )
  const actions = reviewActions(reviewer, names, units)
  useReviewKeys(reviewer, actions, units.length)
  useHistory(useCallback((kind) => reviewer.act({ kind }), [reviewer]))

  if (failure) return <Failed failure={failure} />
  if (!loaded) return <Working />
  return (
    <div className={css.review}>
      <section className={css.castsPane} aria-label="Review">
        <Conflicts
          conflicts={terms?.conflicts.filter(({ conflict_type }) => conflict_type === 'ambiguous') ?? []}
          reviewer={reviewer}
        />
        <CastFilters reviewer={reviewer} />
        <CastList reviewer={reviewer} units={units} session={session} />
        <CastDetail reviewer={reviewer} actions={actions} isDone={session.done} />
      </section>
      <div className={css.transcriptPane}>
        <Timeline reviewer={reviewer} units={units} unread={session.unread} moments={moments} />
        <TranscriptBar reviewer={reviewer} actions={actions} units={units} marks={terms?.marks} />
        {listed && (
          <Transcript reviewer={reviewer} units={units} session={session} terms={terms} moments={moments} />
        )}
        <PlayerBar player={reviewer.player} />
        <LineActions reviewer={reviewer} actions={actions} />
      </div>
    </div>
  )
}

function Conflicts({ conflicts, reviewer }: { conflicts: Conflict[]; reviewer: Reviewer }): ReactNode {
  function showNext({ unit_ids }: Conflict): void {
    const line = unit_ids.find((id) => id > (reviewer.state.lines?.head ?? 0)) ?? unit_ids[0]
    if (line !== undefined) reviewer.showLine(line)
  }
  return (
    conflicts.length > 0 && (
      <ul className={css.conflicts} aria-label="Glossary conflicts">
        {conflicts.map((conflict) => (
          <li key={`${conflict.urn} ${conflict.conflict_type} ${conflict.heard}`}>
            “{conflict.term}” has more than one meaning,{' '}
            <button className="link" title="Show the next" onClick={() => showNext(conflict)}>
              {counted(conflict.count, 'time')}
            </button>
          </li>
        ))}
      </ul>
    )
  )
}
