import type { ReactNode } from 'react'
import type { Spellbook } from '../../shared/archive'
import { levelLabel } from '../../shared/cast-words'
import { counted } from '../../shared/names'
import { go } from '../app/store'
import { useAnswer } from '../app/use-answer'
import { CasterName } from '../widgets/CasterName'
import { Page, Scroll } from '../widgets/Page'
import { Answered, Empty } from '../widgets/States'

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

function Book({ book: { caster, spells } }: { book: Spellbook }): ReactNode {
  const link = ({ session, cast_id }: Spellbook['spells'][number]['first']): ReactNode => (
    <button
      className="link"
      title={session.date ?? undefined}
      onClick={() => go({ kind: 'session', id: session.id, cast: cast_id })}
    >
      {session.label}
    </button>
  )
  return (
    <Scroll label={`${caster}’s spellbook`}>
      <table className="spellbook">
        <thead>
          <tr>
            <th>Spell</th>
            <th>Level</th>
            <th>Casts</th>
            <th>First</th>
            <th>Last</th>
          </tr>
        </thead>
        <tbody>
          {spells.map(({ spell, spell_level, count, first, last }) => (
            <tr key={spell}>
              <td>
                <b>{spell}</b>
              </td>
              <td className="quiet">{spell_level === null ? '' : levelLabel(spell_level)}</td>
              <td>
                <button
                  className="link"
                  title="Show them"
                  onClick={() => go({ kind: 'charts', where: { caster, spell } })}
                >
                  {count}
                </button>
              </td>
              <td>{link(first)}</td>
              <td>{link(last)}</td>
            </tr>
          ))}
        </tbody>
      </table>
    </Scroll>
  )
}
