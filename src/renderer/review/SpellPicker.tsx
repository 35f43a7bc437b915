import { type ReactNode, useMemo } from 'react'
import type { InputOf, OutputOf } from '../../shared/ipc'
import type { CastRow } from '../../shared/contracts/review'
import { useAnswer } from '../app/use-answer'
import { Picker } from '../widgets/Picker'

export type SpellNames = OutputOf<'spells.names'>

interface SpellPickerProps {
  title: string
  names: SpellNames
  /** The session's casts. */
  rows: CastRow[]
  /** The text of the lines where the spell was cast. */
  said?: string
  /** A name that no catalog has. */
  heard: InputOf<'catalog.likeliest'> | null
  onPick: (spell: string) => void
}

/** First the spells that sound like what was heard, then those that the lines name, then this session's. */
export function SpellPicker({ title, names, rows, said = '', heard, onPick }: SpellPickerProps): ReactNode {
  const likeliest = useAnswer('catalog.likeliest', heard, 'fixed').value
  const options = useMemo(() => {
    const text = said.toLowerCase()
    const inSession = new Set(rows.map(({ spell }) => spell))
    const rankOf = ({ name, aliases }: SpellNames[number]): number =>
      likeliest
        ? -likeliest.indexOf(name)
        : Math.max(
            ...[name, ...aliases].map((form) =>
              text.includes(form.toLowerCase()) ? 1 + form.length : Number(inSession.has(name)),
            ),
          )
    return names
      .map((spell) => ({
        value: spell.name,
        label: spell.name,
        detail: spell.aliases.join(', '),
        rank: rankOf(spell),
      }))
      .sort((a, b) => b.rank - a.rank)
  }, [names, rows, said, likeliest])
  return (
    <Picker
      title={title}
      options={options}
      others={(typed) => [{ value: typed, label: typed, detail: 'not in the catalog' }]}
      onPick={onPick}
    />
  )
}
