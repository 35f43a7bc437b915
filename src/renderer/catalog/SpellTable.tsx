import { type ReactNode, useState } from 'react'
import { levelLabel } from '../../shared/wording/cast-words'
import type { OutputOf } from '../../shared/ipc'
import { counted, nameKey } from '../../shared/text/names'
import { withSpells } from '../../shared/contracts/overlay-draft'
import { openDialog } from '../app/store'
import { useAnswer } from '../app/use-answer'
import { Scroll } from '../widgets/Page'
import { Answered, Empty } from '../widgets/States'
import { TextDialog } from '../widgets/TextDialog'
import { splitNames } from '../widgets/TidyInput'
import { useLimit } from '../widgets/use-limit'
import type { DraftEditor } from './draft-store'
import { factLabels } from './FactFields'
import css from './catalog.module.css'

type ListedSpell = OutputOf<'catalog.entries'>[number]

function matches({ name, aliases, sources, facts }: ListedSpell, words: string[]): boolean {
  const about = [
    name,
    ...aliases,
    ...sources,
    ...(facts ? [...factLabels(facts), ...(facts.classes ?? [])] : []),
  ]
  const text = nameKey(about.join(' '))
  return words.every((word) => text.includes(word))
}

export function SpellTable({ editor, text }: { editor: DraftEditor; text: string }): ReactNode {
  const [query, setQuery] = useState('')
  const answer = useAnswer('catalog.entries', { text })
  const words = nameKey(query).split(' ')
  const found = answer.value?.filter((entry) => matches(entry, words)) ?? []
  const { shown, more } = useLimit(found, 60)
  const askAlias = (name: string): void =>
    openDialog(
      <TextDialog
        title={`What else does your table call ${name}?`}
        label="Alias"
        hint="Put a semicolon between several."
        action="Add"
        onSubmit={(typed) =>
          editor.edit((draft) => withSpells(draft, [{ name, aliases: splitNames(typed) }]))
        }
      />,
    )
  return (
    <>
      <div className="toolbar">
        <input
          type="search"
          size={36}
          aria-label="Find a spell"
          placeholder="Name, book, school or class"
          value={query}
          onChange={({ target }) => setQuery(target.value)}
        />
        <span className="quiet">{answer.value && counted(found.length, 'spell')}</span>
      </div>
      <Answered answer={answer}>
        {() =>
          found.length === 0 ? (
            <Empty title="No spell matches">
              <p>Add your own under Homebrew, or tick its book under Rules and books.</p>
            </Empty>
          ) : (
            <Scroll label="Spells">
              <div className="stack">
                <table className={css.spellTable}>
                  <thead>
                    <tr>
                      <th>Spell</th>
                      <th>Level</th>
                      <th>School</th>
                      <th>Classes</th>
                      <th>From</th>
                      <td />
                    </tr>
                  </thead>
                  <tbody>
                    {shown.map(({ name, aliases, sources, facts }) => (
                      <tr key={name}>
                        <td>
                          <b>{name}</b>
                          <div className="quiet">{aliases.join('; ')}</div>
                        </td>
                        <td className="quiet">{facts?.level !== undefined && levelLabel(facts.level)}</td>
                        <td className="quiet">{facts?.school}</td>
                        <td className="quiet">{facts?.classes?.join(', ')}</td>
                        <td className="quiet">{sources.join(', ')}</td>
                        <td className="end">
                          <button
                            className="link"
                            aria-label={`Add an alias of ${name}`}
                            onClick={() => askAlias(name)}
                          >
                            Alias…
                          </button>
                        </td>
                      </tr>
                    ))}
                  </tbody>
                </table>
                {more}
              </div>
            </Scroll>
          )
        }
      </Answered>
    </>
  )
}
