import { sumBy } from 'es-toolkit'
import type { ReactNode } from 'react'
import type { Spellbook } from '../../shared/contracts/archive'
import { groupBy } from '../../shared/group-by'
import { counted } from '../../shared/text/names'
import { levelLabel } from '../../shared/wording/cast-words'
import { go } from '../app/store'
import { useAnswer } from '../app/use-answer'
import { CasterName, useTint } from '../widgets/CasterName'
import { classes } from '../widgets/classes'
import { Page, Scroll } from '../widgets/Page'
import { Answered, Empty } from '../widgets/States'
import css from './archive.module.css'

export function SpellbooksScreen({ chosen }: { chosen?: string }): ReactNode {
  return (
    <Page title="Spellbooks">
      <Answered answer={useAnswer('archive.spellbooks', undefined)}>
        {(books) => {
          const book = books.find(({ caster }) => caster === chosen) ?? books[0]
          return book ? (
            <div className="split">
              <nav className="index" aria-label="Characters">
                {books.map(({ caster, spells }) => (
                  <button
                    key={caster}
                    className="entry"
                    aria-current={caster === book.caster || undefined}
                    onClick={() => go({ kind: 'spellbooks', chosen: caster })}
                  >
                    <CasterName caster={{ name: caster, kind: 'character' }} />
                    <span className="quiet">{counted(spells.length, 'spell')}</span>
                  </button>
                ))}
              </nav>
              <Book key={book.caster} book={book} />
            </div>
          ) : (
            <Empty title="No character has cast a spell yet">
              <p>If a session’s speakers have only numbers, open it and say who is who.</p>
            </Empty>
          )
        }}
      </Answered>
    </Page>
  )
}

function chapterOf(level: number | null): string {
  return level === null ? 'Homebrew and unknown' : level === 0 ? 'Cantrips' : levelLabel(level)
}

function Book({ book: { caster, spells, reviewed } }: { book: Spellbook }): ReactNode {
  const tint = useTint()
  const use = (word: string, { session, cast_id }: Spellbook['spells'][number]['first']): ReactNode => (
    <button
      className="plain quiet"
      title={session.date ?? undefined}
      onClick={() => go({ kind: 'session', id: session.id, cast: cast_id })}
    >
      {word} in {session.label}
    </button>
  )
  return (
    <Scroll label={`${caster}’s spellbook`}>
      <div
        className={classes('stack loose', css.spellbook)}
        style={tint({ name: caster, kind: 'character' })}
      >
        <header>
          <h2>{caster}</h2>
          <p className="quiet">
            {counted(spells.length, 'spell')},{' '}
            {counted(
              sumBy(spells, ({ count }) => count),
              'cast',
            )}
            , {reviewed} reviewed
          </p>
        </header>
        {[...groupBy(spells, ({ spell_level }) => chapterOf(spell_level))].map(([chapter, own]) => (
          <section key={chapter} aria-label={chapter}>
            <h3>{chapter}</h3>
            <ul>
              {own.map(({ spell, school, count, unreviewed, first, last }) => (
                <li key={spell}>
                  <button
                    className={classes('plain', css.spellName)}
                    title="Show its casts"
                    onClick={() => go({ kind: 'charts', where: { caster, spell } })}
                  >
                    <b>{spell}</b> <span>×{count}</span>
                  </button>
                  <em className="quiet">
                    {school}{' '}
                    {unreviewed > 0 && (
                      <button
                        className="tag"
                        title="Review them"
                        onClick={() => go({ kind: 'queue', chosen: `${caster}\n${spell}` })}
                      >
                        {unreviewed < count ? `${unreviewed} unreviewed` : 'Unreviewed'}
                      </button>
                    )}
                  </em>
                  {use(count > 1 ? 'First' : 'Once', first)}
                  {count > 1 && use('Last', last)}
                </li>
              ))}
            </ul>
          </section>
        ))}
      </div>
    </Scroll>
  )
}
