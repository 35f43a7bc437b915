import { type ReactNode, useMemo } from 'react'
import { useStore } from 'zustand'
import { casterLabel, isRecorded } from '../../shared/cast-words'
import { groupBy } from '../../shared/group-by'
import type { CastRow } from '../../shared/review'
import type { UnitRange } from '../../shared/source'
import { useTint } from '../widgets/CasterName'
import type { Reviewer } from './review-store'

const MOST_TRACKS = 8

function tracksOf(rows: readonly CastRow[]): [label: string, casts: CastRow[]][] {
  const placed = rows.filter((row) => isRecorded(row) && !row.misfit)
  const tracks = groupBy(placed, ({ caster }) => casterLabel(caster))
  const rank = (casts: CastRow[]): number =>
    ['character', 'player', 'creature', 'unknown'].indexOf(casts[0]?.caster.kind ?? '')
  return [...tracks].sort(([a, x], [b, y]) => rank(x) - rank(y) || a.localeCompare(b))
}

/** The same casts as the list, placed along the session. The list is the keyboard's way to them. */
export function Timeline({
  reviewer,
  length,
  unread,
}: {
  reviewer: Reviewer
  length: number
  unread: UnitRange[]
}): ReactNode {
  const rows = useStore(reviewer.store, ({ view }) => view?.rows)
  const current = useStore(reviewer.store, (state) => state.current)
  const tracks = useMemo(() => tracksOf(rows ?? []), [rows])
  const tint = useTint()
  const at = (line: number): string => `${(100 * (line - 0.5)) / length}%`
  return (
    tracks.length > 0 && (
      <div
        className="timeline"
        role="img"
        tabIndex={tracks.length > MOST_TRACKS ? 0 : undefined}
        aria-label={`Timeline of ${tracks.map(([label]) => label).join(', ')}`}
      >
        {tracks.map(([label, casts]) => (
          <div key={label} className="track tinted" style={casts[0] && tint(casts[0].caster)}>
            <span>{label}</span>
            <div>
              {unread.map(({ start_unit_id: first, end_unit_id: last }) => (
                <i
                  key={first}
                  className="unread"
                  style={{ left: at(first), right: `calc(100% - ${at(last)})` }}
                />
              ))}
              {casts.map(({ id, spell, source_refs }) => (
                <i
                  key={id}
                  className={id === current ? 'current' : undefined}
                  title={spell}
                  style={{ left: at(source_refs[0]?.start_unit_id ?? 0) }}
                  onClick={() => reviewer.choose(id)}
                />
              ))}
            </div>
          </div>
        ))}
      </div>
    )
  )
}
