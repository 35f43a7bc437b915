import { distance } from 'fastest-levenshtein'
import type { ReactNode } from 'react'
import { nameKey } from '../../shared/text/names'
import { change, toast } from '../app/store'
import { useAnswer } from '../app/use-answer'
import { Picker } from '../widgets/Picker'

interface MisheardProps {
  heard: string
  onTaught?: (surface: string) => void
}

export function MisheardDialog({ heard, onTaught }: MisheardProps): ReactNode {
  const terms = useAnswer('glossary.view', undefined).value?.map(({ surface }) => surface) ?? []
  const people = useAnswer('party.roster', undefined).value?.map(({ name }) => name) ?? []
  const unlikeness = (name: string): number =>
    distance(nameKey(name), nameKey(heard)) / Math.max(name.length, heard.length)
  const names = [...new Set([...terms, ...people])]
    .filter((name) => unlikeness(name) > 0)
    .sort((a, b) => unlikeness(a) - unlikeness(b))
  return (
    <Picker
      title={`What should “${heard}” be?`}
      hint="From now on it is shown, found and exported as that name."
      options={names.map((name) => ({ value: name, label: name }))}
      others={(typed) => [{ value: typed, label: typed, detail: 'a new term' }]}
      onPick={async (surface) => {
        await change('glossary.edit', { kind: 'avoid', surface, heard })
        onTaught?.(surface)
        toast(`“${heard}” now stands for ${surface}.`)
      }}
    />
  )
}
