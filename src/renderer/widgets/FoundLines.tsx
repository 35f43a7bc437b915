import type { ReactNode } from 'react'
import type { FoundLine } from '../../shared/contracts/archive'
import { clockTime } from '../../shared/wording/cast-words'
import { go } from '../app/store'
import { useLimit } from './use-limit'

/** Lines from across the campaign. Each opens in its session. */
export function FoundLines({ lines }: { lines: FoundLine[] }): ReactNode {
  const { shown, more } = useLimit(lines, 25)
  return (
    <>
      <ul className="results">
        {shown.map(({ session, unit_id, speaker, time, before, match, after }) => (
          <li key={`${session.id} ${unit_id}`}>
            <button onClick={() => go({ kind: 'session', id: session.id, line: unit_id })}>
              <span className="quiet">
                {[
                  speaker,
                  session.label,
                  time === null ? `line ${unit_id}` : clockTime(time, session.coarse_times),
                ]
                  .filter(Boolean)
                  .join(' · ')}
              </span>
              <span className="quote whole">
                {before}
                <mark>{match}</mark>
                {after}
              </span>
            </button>
          </li>
        ))}
      </ul>
      {more}
    </>
  )
}
