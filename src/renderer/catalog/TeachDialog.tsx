import { type ReactNode, useState } from 'react'
import type { OutputOf } from '../../shared/ipc'
import { counted } from '../../shared/names'
import { ask } from '../app/api'
import { change, openDialog, toast } from '../app/store'
import { useAnswer } from '../app/use-answer'
import { Dialog } from '../widgets/Dialog'
import { Choice } from '../widgets/Field'
import { Picker } from '../widgets/Picker'
import { useLimit } from '../widgets/use-limit'

type Mention = OutputOf<'catalog.teach'>[number]

function inTitleCase(name: string): string {
  if (name !== name.toLowerCase()) return name
  return name.replace(/(?<=^|\s)(?!(?<=\s)(?:of|the|and|to|from)\b)\p{L}/gu, (letter) => letter.toUpperCase())
}

/** Adds an unknown name to the catalog, as a spell or as an alias, and offers to read its sessions again. */
export function TeachDialog({ heard }: { heard: string }): ReactNode {
  const likeliest = useAnswer('catalog.likeliest', { heard }, 'fixed').value ?? []

  return (
    <Picker<string | null, Mention[]>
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
      onDone={(mentions) =>
        mentions.length > 0
          ? openDialog(<RunAgainDialog heard={heard} mentions={mentions} />)
          : toast(`“${heard}” is now in the catalog.`)
      }
    />
  )
}

function RunAgainDialog({ heard, mentions }: { heard: string; mentions: Mention[] }): ReactNode {
  const [chosen, setChosen] = useState(mentions.filter(({ by_model }) => !by_model))
  const { shown, more } = useLimit(mentions, 100)
  return (
    <Dialog
      title={`“${heard}” is now in the catalog`}
      action={`Run ${counted(chosen.length, 'session')} again`}
      dismissal="Not now"
      disabled={chosen.length === 0}
      onSubmit={() =>
        Promise.all(chosen.map(({ id }) => ask('run.start', { id, choice: { profile: null }, origin: null })))
      }
    >
      <p>
        It is said in {counted(mentions.length, 'session')}. Running offline again finds its casts there, and
        keeps your review.
      </p>
      <fieldset aria-label="Sessions">
        {shown.map((mention) => (
          <Choice
            key={mention.id}
            checked={chosen.includes(mention)}
            onChange={(wanted) =>
              setChosen(wanted ? [...chosen, mention] : chosen.filter((other) => other !== mention))
            }
          >
            {mention.label} {mention.by_model && <span className="quiet">now shows a model’s run</span>}
          </Choice>
        ))}
        {more}
      </fieldset>
    </Dialog>
  )
}
