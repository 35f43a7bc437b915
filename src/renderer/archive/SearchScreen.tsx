import { type ReactNode, useState } from 'react'
import type { LinePage } from '../../shared/archive'
import { clockTime } from '../../shared/cast-words'
import { counted } from '../../shared/names'
import { go, useApp } from '../app/store'
import { useAnswer } from '../app/use-answer'
import { Page, Scroll } from '../widgets/Page'
import { Answered, Empty } from '../widgets/States'
import { useLimit } from '../widgets/use-limit'
import { CastTable } from './CastTable'

export function SearchScreen(): ReactNode {
  const query = useApp((state) => state.query.trim())
  return (
    <Page title="Search">
      {query.length < 2 ? (
        <Empty title="Search the whole campaign">
          <p>Type a spell, a caster or both, or any words that were said.</p>
        </Empty>
      ) : (
        <Results query={query} />
      )}
    </Page>
  )
}

function Results({ query }: { query: string }): ReactNode {
  const [paging, setPaging] = useState({ query, skip: 0 })
  const skip = paging.query === query ? paging.skip : 0
  const casts = useAnswer('search.casts', { query, skip })
  const lines = useAnswer('search.lines', { query })
  return (
    <div className="charts-page with-rows" aria-busy={casts.pending || lines.pending}>
      <Scroll label="Casts found">
        <Answered answer={casts}>
          {(page) => (
            <div className="stack">
              <h2>{page.total === 0 ? 'No cast matches' : `${counted(page.total, 'cast')}, newest first`}</h2>
              <CastTable page={page} skip={skip} onSkip={(to) => setPaging({ query, skip: to })} />
            </div>
          )}
        </Answered>
      </Scroll>
      <Scroll label="Lines found">
        <Answered answer={lines}>{(page) => <Lines page={page} />}</Answered>
      </Scroll>
    </div>
  )
}

function Lines({ page: { lines, more: beyond } }: { page: LinePage }): ReactNode {
  const { shown, more } = useLimit(lines, 25)
  return (
    <div className="stack">
      <h2>
        {lines.length === 0
          ? 'Nobody said this'
          : `${beyond ? 'The newest ' : ''}${counted(lines.length, 'line')}`}
      </h2>
      <ul className="results">
        {shown.map(({ session, unit_id, speaker, time, before, match, after }) => (
          <li key={`${session.id} ${unit_id}`}>
            <button onClick={() => go({ kind: 'session', id: session.id, line: unit_id })}>
              <span className="quiet">
                {[speaker, session.label, time === null ? `line ${unit_id}` : clockTime(time)]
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
    </div>
  )
}
