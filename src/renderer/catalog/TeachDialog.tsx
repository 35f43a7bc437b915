import type { ReactNode } from 'react'
import { inTitleCase } from '../../shared/text/names'
import { change, toast } from '../app/store'
import { useAnswer } from '../app/use-answer'
import { Picker } from '../widgets/Picker'

/** Adds an unknown name to the catalog, as a spell or as an alias, and reads the sessions again. */
export function TeachDialog({ heard }: { heard: string }): ReactNode {
  const likeliest = useAnswer('catalog.likeliest', { heard }, 'fixed').value ?? []

  return (
    <Picker<string | null, void>
      title={`What is “${heard}”?`}
      options={[
        { value: null, label: `A new spell, ${inTitleCase(heard)}` },
        ...likeliest.map((name, i) => ({
          value: name,
          label: name,
          detail: i === 0 ? 'as an alias of this, the likeliest' : 'as an alias',
        })),
      ]}
      onPick={(alias_of) =>
        change('catalog.teach', { heard: alias_of === null ? inTitleCase(heard) : heard, alias_of })
      }
      onDone={() => {
        toast(`“${heard}” is now in the catalog.`)
      }}
    />
  )
}
