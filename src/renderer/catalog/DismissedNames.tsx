import type { ReactNode } from 'react'
import { counted } from '../../shared/text/names'
import { attempt, change } from '../app/store'
import { useAnswer } from '../app/use-answer'

/** The names that were said to be no spells, each of which can be brought back. */
export function DismissedNames({ onRestored }: { onRestored: (heard: string) => void }): ReactNode {
  const names = useAnswer('catalog.dismissed', undefined).value ?? []
  if (names.length === 0) return null
  return (
    <details>
      <summary className="quiet">
        {counted(names.length, 'name that is not a spell', 'names that are not spells')}
      </summary>
      <ul>
        {names.map((name) => (
          <li key={name.heard}>
            {name.heard}{' '}
            <button
              className="link"
              aria-label={`Propose ${name.heard} again`}
              onClick={attempt(async () => {
                await change('catalog.restore', name)
                onRestored(name.heard)
              })}
            >
              Propose again
            </button>
          </li>
        ))}
      </ul>
    </details>
  )
}
