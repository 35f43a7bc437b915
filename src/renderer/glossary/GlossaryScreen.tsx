import { type ReactNode, useState } from 'react'
import type { Sense } from '../../shared/glossary'
import type { OutputOf } from '../../shared/ipc'
import { counted, nameKey } from '../../shared/names'
import { attempt, change, go, openDialog, toast } from '../app/store'
import { useAnswer } from '../app/use-answer'
import { Page, Scroll } from '../widgets/Page'
import { Answered, Empty } from '../widgets/States'
import { useLimit } from '../widgets/use-limit'
import { TermDialog } from './TermDialog'

const choose = (surface: string): void => go({ kind: 'glossary', chosen: surface })

export function GlossaryScreen({ chosen }: { chosen?: string }): ReactNode {
  return (
    <Page
      title="Glossary"
      actions={
        <>
          <span className="grow" />
          <button className="primary" onClick={() => openDialog(<TermDialog onSaved={choose} />)}>
            Add a term…
          </button>
        </>
      }
    >
      <Answered answer={useAnswer('glossary.view', undefined)}>
        {(senses) =>
          senses.length > 0 ? (
            <Terms senses={senses} chosen={chosen} />
          ) : (
            <Empty title="No terms yet">
              <p>
                Add your campaign’s people and places, and the ways that speech recognition mishears them. You
                can also select a misheard name in any transcript.
              </p>
            </Empty>
          )
        }
      </Answered>
    </Page>
  )
}

function Terms({ senses, chosen }: { senses: Sense[]; chosen?: string }): ReactNode {
  const [query, setQuery] = useState('')
  const surfaces = [...new Set(senses.map(({ surface }) => surface))].sort((a, b) => a.localeCompare(b))
  const current = chosen !== undefined && surfaces.includes(chosen) ? chosen : (surfaces[0] ?? '')
  const found = new Set(
    senses
      .filter(({ surface, avoid }) => nameKey([surface, ...avoid].join(' ')).includes(nameKey(query)))
      .map(({ surface }) => surface),
  )
  const { shown, more } = useLimit(
    surfaces.filter((surface) => found.has(surface)),
    150,
  )

  const remove = attempt(async (position: number, sense: Sense) => {
    await change('glossary.edit', { kind: 'remove', place: { position, surface: sense.surface } })
    toast(`Removed “${sense.surface}”.`, 'news', {
      label: 'Undo',
      run: attempt(() => change('glossary.edit', { kind: 'add', sense })),
    })
  })

  return (
    <div className="split">
      <nav className="index" aria-label="Terms">
        <input
          type="search"
          aria-label="Find a term"
          placeholder="Find a term"
          value={query}
          onChange={({ target }) => setQuery(target.value)}
        />
        {shown.map((surface) => (
          <button
            key={surface}
            className="entry"
            aria-current={surface === current || undefined}
            onClick={() => choose(surface)}
          >
            {surface}
          </button>
        ))}
        {found.size === 0 && <p className="quiet">No term matches.</p>}
        {more}
      </nav>
      <Scroll label={current}>
        <div className="stack loose narrow">
          {[...senses.entries()]
            .filter(([, { surface }]) => surface === current)
            .map(([position, sense]) => (
              <section key={position} className="stack">
                <div className="buttons">
                  <h2>{sense.surface}</h2>
                  {sense.status !== 'active' && <span className="tag">{sense.status}</span>}
                  {sense.critical && <span className="tag warning">critical</span>}
                  <span className="grow" />
                  <button
                    onClick={() => openDialog(<TermDialog saved={{ position, sense }} onSaved={choose} />)}
                  >
                    Edit…
                  </button>
                  <button onClick={() => remove(position, sense)}>Remove</button>
                </div>
                <p className="verbatim">{sense.definition || 'No definition yet.'}</p>
                {sense.avoid.length > 0 && <p className="quiet">Misheard as: {sense.avoid.join('; ')}</p>}
              </section>
            ))}
          <Uses key={current} surface={current} />
        </div>
      </Scroll>
    </div>
  )
}

function Uses({ surface }: { surface: string }): ReactNode {
  const answer = useAnswer('glossary.uses', { surface })
  const { shown, more } = useLimit(answer.value ?? [], 20)
  return (
    <Answered answer={answer}>
      {(uses) => (
        <section className="stack" aria-label="Where it appears">
          <h3>
            {uses.length === 0
              ? 'It appears in no session'
              : `It appears in ${counted(uses.length, 'session')}`}
          </h3>
          {shown.map((use) => (
            <UseInSession key={use.session.id} use={use} />
          ))}
          {more}
        </section>
      )}
    </Answered>
  )
}

function UseInSession({
  use: { session, lines, example },
}: {
  use: OutputOf<'glossary.uses'>[number]
}): ReactNode {
  const { shown, more } = useLimit(lines, 12)
  return (
    <div>
      <div className="buttons">
        <b>{session.label}</b>
        <span className="quiet">{lines.length === 1 ? 'line' : 'lines'}</span>
        {shown.map((line) => (
          <button key={line} className="link" onClick={() => go({ kind: 'session', id: session.id, line })}>
            {line}
          </button>
        ))}
        {more}
      </div>
      <p className="quote whole quiet">{example}</p>
    </div>
  )
}
