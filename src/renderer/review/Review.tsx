import { type ReactNode, useCallback, useEffect, useState } from 'react'
import { useStore } from 'zustand'
import type { SessionView } from '../../shared/campaign'
import type { Conflict } from '../../shared/glossary'
import { counted } from '../../shared/names'
import type { Unit } from '../../shared/source'
import { useHistory } from '../app/commands'
import { refresh, useApp } from '../app/store'
import { useAnswer } from '../app/use-answer'
import { Failed, Working } from '../widgets/States'
import type { SpellNames } from './actions'
import { CastDetail } from './CastDetail'
import { CastFilters } from './CastFilters'
import { CastList } from './CastList'
import { useReviewKeys } from './keys'
import { LineActions } from './LineActions'
import { Reviewer } from './review-store'
import './review.css'
import { Timeline } from './Timeline'
import { Transcript } from './Transcript'

const NO_NAMES: SpellNames = []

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
  const failure = useStore(reviewer.store, (state) => state.failure)
  const revision = useApp((state) => state.revision)
  useEffect(() => reviewer.load(), [reviewer, revision])
  // The other screens count what was reviewed here.
  useEffect(() => refresh, [])

  const names = useAnswer('spells.names', undefined).value ?? NO_NAMES
  const terms = useAnswer('glossary.inSession', loaded ? { id: session.id } : null).value
  useReviewKeys(reviewer, names, units)
  useHistory(useCallback((kind) => reviewer.act({ kind }), [reviewer]))

  if (failure) return <Failed failure={failure} />
  if (!loaded) return <Working />
  return (
    <div className="review">
      <section className="casts-pane" aria-label="Review">
        <Conflicts conflicts={terms?.conflicts ?? []} reviewer={reviewer} />
        <CastFilters reviewer={reviewer} />
        <CastList reviewer={reviewer} units={units} session={session} />
        <CastDetail reviewer={reviewer} names={names} />
      </section>
      <div className="transcript-pane">
        <Timeline reviewer={reviewer} length={units.length} unread={session.unread} />
        <Transcript reviewer={reviewer} units={units} session={session} terms={terms} />
        <LineActions reviewer={reviewer} names={names} units={units} />
      </div>
    </div>
  )
}

function Conflicts({ conflicts, reviewer }: { conflicts: Conflict[]; reviewer: Reviewer }): ReactNode {
  function showNext({ unit_ids }: Conflict): void {
    const line = unit_ids.find((id) => id > (reviewer.state.lines?.head ?? 0)) ?? unit_ids[0]
    if (line !== undefined) reviewer.selectLines({ anchor: line, head: line, words: '' }, true)
  }
  return (
    conflicts.length > 0 && (
      <ul className="conflicts" aria-label="Glossary conflicts">
        {conflicts.map((conflict) => (
          <li key={`${conflict.urn} ${conflict.conflict_type} ${conflict.heard}`}>
            {conflict.conflict_type === 'ambiguous'
              ? `“${conflict.term}” has more than one meaning`
              : `“${conflict.heard}” stands for ${conflict.term}`}
            ,{' '}
            <button className="link" title="Show the next" onClick={() => showNext(conflict)}>
              {counted(conflict.count, 'time')}
            </button>
          </li>
        ))}
      </ul>
    )
  )
}
