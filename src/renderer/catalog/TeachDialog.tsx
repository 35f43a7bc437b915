import type { ReactNode } from 'react'
import { change, toast } from '../app/store'
import { useAnswer } from '../app/use-answer'
import { Picker } from '../widgets/Picker'

function inTitleCase(name: string): string {
  if (name !== name.toLowerCase()) return name
  return name.replace(/(?<=^|\s)(?!(?<=\s)(?:of|the|and|to|from)\b)\p{L}/gu, (letter) => letter.toUpperCase())
}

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
