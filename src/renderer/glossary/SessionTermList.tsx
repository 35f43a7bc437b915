import type { ReactNode } from 'react'
import { TERM_KINDS } from '../../shared/contracts/glossary'
import { counted } from '../../shared/text/names'
import { TERM_LABELS } from '../../shared/contracts/term-pages'
import { go } from '../app/store'
import { useAnswer } from '../app/use-answer'
import { Scroll } from '../widgets/Page'
import { Answered, Empty } from '../widgets/States'
import css from './glossary.module.css'
/** Who and what came up in a session. */
export function SessionTermList({ id }: { id: string }): ReactNode {
  return (
    <Answered answer={useAnswer('glossary.cameUp', { id })}>
      {(terms) =>
        terms.length === 0 ? (
          <Empty title="No name from the glossary came up">
            <p>
              Import your notes into the glossary, and this lists the people, places and things of each
              session.
            </p>
          </Empty>
        ) : (
          <Scroll label="Who and what came up">
            <div className={css.columns}>
              {TERM_KINDS.filter((kind) => terms.some((term) => term.kind === kind)).map((kind) => (
                <section key={kind} aria-label={TERM_LABELS[kind].many}>
                  <h2>{TERM_LABELS[kind].many}</h2>
                  <ul className={css.entries}>
                    {terms
                      .filter((term) => term.kind === kind)
                      .map(({ surface, count, first_line, is_new }) => (
                        <li key={surface}>
                          <button className="plain" onClick={() => go({ kind: 'glossary', chosen: surface })}>
                            {surface}
                          </button>
                          {is_new && <span className="tag accent">New</span>}
                          <button
                            className="plain quiet"
                            title="Show the first"
                            onClick={() => go({ kind: 'session', id, line: first_line })}
                          >
                            {counted(count, 'time')}
                          </button>
                        </li>
                      ))}
                  </ul>
                </section>
              ))}
            </div>
          </Scroll>
        )
      }
    </Answered>
  )
}
