import { type ReactNode, useRef, useState } from 'react'
import type { DraftCheck } from '../../shared/ipc/catalog-requests'
import { nameKey } from '../../shared/text/names'
import type { DraftSpell } from '../../shared/contracts/overlay-draft'
import { useAnswer } from '../app/use-answer'
import { splitNames, TidyInput } from '../widgets/TidyInput'
import { useLimit } from '../widgets/use-limit'
import { FactFields } from './FactFields'
import css from './catalog.module.css'

export type Problems = DraftCheck['problems']

export function Messages({ problems }: { problems: Problems }): ReactNode {
  return problems.map(({ path, message, standalone }, i) => (
    <p key={i} className={css.problem} role="alert">
      {standalone ? message : `The ${path.findLast((key) => typeof key === 'string')} ${message}.`}
    </p>
  ))
}

interface SpellRowsProps {
  spells: DraftSpell[]
  problems: Problems
  onChange: (spells: DraftSpell[], field?: string) => void
  onPaste: () => void
}

export function SpellRows({ spells, problems, onChange, onPaste }: SpellRowsProps): ReactNode {
  const saved = useAnswer('spells.names', undefined).value ?? []
  // A published spell is listed here for its aliases, and has its facts already.
  const published = new Set(saved.flatMap((spell) => (spell.published ? spell.name : [])))
  const [added, setAdded] = useState<number | null>(null)
  const nameAtFocus = useRef('')
  // Newest first, so that a new row appears under the button that made it.
  const { shown, more } = useLimit([...spells.entries()].reverse(), 50)
  const withAliases = ({ aliases: _, ...spell }: DraftSpell, aliases: string[]): DraftSpell =>
    aliases.length > 0 ? { ...spell, aliases } : spell

  function add(): void {
    setAdded(spells.length)
    onChange([...spells, { name: '' }])
  }

  /** Earlier runs wrote the old name, and as an alias it still leads to the spell. */
  function keepOldName(s: number, spell: DraftSpell): void {
    const old = nameAtFocus.current
    const aliases = spell.aliases ?? []
    const stillKnown = [spell.name, ...aliases].some((name) => nameKey(name) === nameKey(old))
    if (stillKnown || spell.name === '' || !saved.some(({ name }) => name === old)) return
    onChange(spells.with(s, withAliases(spell, [...aliases, old])), `name ${s}`)
  }

  return (
    <>
      <div className="buttons">
        <button onClick={add}>Add a spell</button>
        <button onClick={onPaste}>Paste a list…</button>
        <span className="quiet">
          {spells.length === 0
            ? 'A catalog stays a draft until it has a spell.'
            : 'Separate aliases with a semicolon.'}
        </span>
      </div>
      <ul className={css.spellRows} aria-label="Spells">
        {shown.map(([s, spell]) => {
          const own = problems.filter(({ path }) => path[3] === s)
          return (
            <li key={s}>
              <TidyInput
                aria-label="Name"
                placeholder="Name"
                autoFocus={s === added}
                aria-invalid={own.some(({ path }) => path[4] === 'name')}
                value={spell.name}
                onFocus={() => (nameAtFocus.current = spell.name)}
                onBlur={() => keepOldName(s, spell)}
                onKeyDown={({ key }) => key === 'Enter' && spell.name !== '' && s === added && add()}
                onChange={(name) => onChange(spells.with(s, { ...spell, name: name.trim() }), `name ${s}`)}
              />
              <TidyInput
                aria-label={`Aliases of ${spell.name}`}
                placeholder="Aliases"
                aria-invalid={own.some(({ path }) => path[4] === 'aliases')}
                value={spell.aliases?.join('; ') ?? ''}
                onChange={(typed) =>
                  onChange(spells.with(s, withAliases(spell, splitNames(typed))), `aliases ${s}`)
                }
              />
              <button
                className="plain"
                aria-label={`Remove ${spell.name}`}
                onClick={() => onChange(spells.toSpliced(s, 1))}
              >
                ×
              </button>
              {(spell.facts !== undefined || !published.has(spell.name)) && (
                <FactFields
                  spell={spell}
                  onChange={(facts) => onChange(spells.with(s, { ...spell, facts }))}
                />
              )}
              <Messages problems={own} />
            </li>
          )
        })}
      </ul>
      {more}
    </>
  )
}
