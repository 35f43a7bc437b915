import { type ReactNode, useState } from 'react'
import type { FilterKind } from '../../shared/contracts/search'
import { counted } from '../../shared/text/names'
import { unreadWarning } from '../../shared/wording/cast-words'
import { useApp } from '../app/store'
import { useAnswer } from '../app/use-answer'
import { classes } from '../widgets/classes'
import { FoundLines } from '../widgets/FoundLines'
import { KeptMoments } from '../widgets/KeptMoments'
import { Page, Scroll } from '../widgets/Page'
import { Answered, Empty, Notice } from '../widgets/States'
import { CastTable } from './CastTable'
import css from './archive.module.css'

export function SearchScreen(): ReactNode {
  const query = useApp((state) => state.query.trim())
  return (
    <Page title="Search">
      {query.length < 2 ? (
        <Empty title="Search the whole campaign">
          <p>
            Ask “when did we last cast Sending?” or “who first cast Fly?”, or type any words that were said.
          </p>
        </Empty>
      ) : (
        <Results query={query} />
      )}
    </Page>
  )
}

const FILTER_NAMES: Record<FilterKind, string> = {
  spell: 'Spell',
  caster: 'Caster',
  party: 'Cast by',
  term: 'Term',
  speaker: 'Said by',
  sessions: 'In',
  moment: 'Moments',
}

function Results({ query }: { query: string }): ReactNode {
  const fresh = { query, skip: 0, without: new Array<FilterKind>() }
  const [chosen, setChosen] = useState(fresh)
  const asked = chosen.query === query ? chosen : fresh
  const records = useAnswer('search.casts', asked)
  const lines = useAnswer('search.lines', { query, without: asked.without })
  const found = records.value
  const isOfLines =
    found?.total === 0 && found.moments.length === 0 && found.filters.some(({ kind }) => kind === 'term')
  const order = found?.oldest_first ? 'oldest first' : 'newest first'
  return (
    <>
      {found && (found.answer !== null || asked.without.length > 0) && (
        <div className={css.answer}>
          <p role="status">{found.answer}</p>
          <div className="buttons">
            {found.filters.map(({ kind, label }) => (
              <button
                key={kind}
                className="chip"
                title="Remove this filter"
                onClick={() => setChosen({ query, skip: 0, without: [...asked.without, kind] })}
              >
                <span className="quiet">{FILTER_NAMES[kind]}</span> {label} ×
              </button>
            ))}
            {asked.without.length > 0 && (
              <button className="link" onClick={() => setChosen(fresh)}>
                Ask it as typed
              </button>
            )}
          </div>
        </div>
      )}
      <div
        className={classes(css.chartsPage, !isOfLines && css.withRows)}
        aria-busy={records.pending || lines.pending}
      >
        {!isOfLines && (
          <Scroll label="Casts found">
            <Answered answer={records}>
              {(page) => (
                <div className="stack">
                  {page.moments.length > 0 && (
                    <>
                      <h2>{counted(page.moments.length, 'moment')}</h2>
                      <KeptMoments moments={page.moments} />
                    </>
                  )}
                  <h2>{page.total === 0 ? 'No cast matches' : `${counted(page.total, 'cast')}, ${order}`}</h2>
                  <CastTable page={page} skip={asked.skip} onSkip={(skip) => setChosen({ ...asked, skip })} />
                </div>
              )}
            </Answered>
          </Scroll>
        )}
        <Scroll label="Lines found">
          <Answered answer={lines}>
            {(page) => (
              <div className="stack">
                <h2>
                  {page.lines.length + page.unread.length === 0
                    ? 'Nobody said this'
                    : `${page.more ? `The ${found?.oldest_first ? 'oldest' : 'newest'} ` : ''}${counted(page.lines.length, 'line')}`}
                </h2>
                {page.unread.length > 0 && <Notice>{unreadWarning(page.unread)}</Notice>}
                <FoundLines lines={page.lines} />
              </div>
            )}
          </Answered>
        </Scroll>
      </div>
    </>
  )
}
