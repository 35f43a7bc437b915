import type { ReactNode } from 'react'
import type { Undoable } from '../../shared/contracts/history'
import { spellingLikeness } from '../../shared/text/likeness'
import { nameKey } from '../../shared/text/names'
import { change, toast } from '../app/store'
import { useAnswer } from '../app/use-answer'
import { Picker } from '../widgets/Picker'

interface MisheardProps {
  heard: string
  onTaught?: (taught: Undoable) => void
}

export function MisheardDialog({ heard, onTaught }: MisheardProps): ReactNode {
  const terms = useAnswer('glossary.view', undefined).value?.map(({ surface }) => surface) ?? []
  const people = useAnswer('party.roster', undefined).value?.map(({ name }) => name) ?? []
  const likeness = (name: string): number => spellingLikeness(nameKey(name), nameKey(heard))
  const names = [...new Set([...terms, ...people])]
    .filter((name) => likeness(name) < 1)
    .sort((a, b) => likeness(b) - likeness(a))
  return (
    <Picker
      title={`What should “${heard}” be?`}
      hint="From now on it is shown, found and exported as that name."
      options={names.map((name) => ({ value: name, label: name }))}
      others={(typed) => [{ value: typed, label: typed, detail: 'a new term' }]}
      onPick={async (surface) => {
        const taught = await change('glossary.edit', { kind: 'avoid', surface, heard })
        onTaught?.(taught)
        toast(`“${heard}” now stands for ${surface}.`)
      }}
    />
  )
}
