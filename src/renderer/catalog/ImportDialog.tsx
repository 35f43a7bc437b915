import { type ReactNode, useState } from 'react'
import type { OutputOf } from '../../shared/ipc'
import type { Offer } from '../../shared/ipc/catalog-requests'
import { counted } from '../../shared/text/names'
import { withSpells } from '../../shared/contracts/overlay-draft'
import { ask } from '../app/api'
import { openDialog } from '../app/store'
import { Dialog } from '../widgets/Dialog'
import { Choice, Field } from '../widgets/Field'
import { Notice } from '../widgets/States'
import { useLimit } from '../widgets/use-limit'
import type { DraftEditor } from './draft-store'
import { factLabels } from './FactFields'
import css from './catalog.module.css'

const verdicts: Record<Offer['verdict'], string> = {
  new: 'New',
  new_aliases: 'New aliases',
  new_facts: 'New facts',
  known: 'Already in the catalog',
  collides: 'Collides',
}

const canAdd = ({ verdict }: Offer): boolean => verdict !== 'known' && verdict !== 'collides'

/** The dialog that shows what these spells would add and what collides, and lets the user choose. */
export async function offerOf(
  editor: DraftEditor,
  { spells, problems }: OutputOf<'catalog.readNames'>,
  onAdded?: () => void,
  catalogId?: string,
): Promise<ReactNode> {
  if (!editor.state.draft) throw new Error('Repair the catalog’s JSON first. Then import the file again.')
  const offers = await ask('catalog.offer', { text: editor.state.text ?? '', spells })
  const add = (chosen: Offer[]): void => {
    editor.edit((draft) =>
      withSpells(
        draft,
        chosen.map(({ spell }) => spell),
        catalogId,
      ),
    )
    onAdded?.()
  }
  return <ImportDialog offers={offers} problems={problems} onAdd={add} />
}

function ImportDialog({
  offers,
  problems,
  onAdd,
}: {
  offers: Offer[]
  problems: string[]
  onAdd: (chosen: Offer[]) => void
}): ReactNode {
  const addable = offers.filter(canAdd)
  const [chosen, setChosen] = useState(addable)
  const { shown, more } = useLimit(offers, 100)
  return (
    <Dialog
      wide
      title={`${counted(offers.length, 'spell')} found`}
      action={addable.length > 0 ? `Add ${chosen.length} to the draft` : undefined}
      disabled={chosen.length === 0}
      onSubmit={() => onAdd(addable.filter((offer) => chosen.includes(offer)))}
    >
      {problems.length > 0 && <Notice>{problems.join('\n')}</Notice>}
      {addable.length > 1 && (
        <Choice checked={chosen.length === addable.length} onChange={(all) => setChosen(all ? addable : [])}>
          All that can be added
        </Choice>
      )}
      <ul className={css.offers}>
        {shown.map((offer, i) => (
          <li key={i}>
            <Choice
              checked={chosen.includes(offer)}
              disabled={!canAdd(offer)}
              onChange={(wanted) =>
                setChosen(wanted ? [...chosen, offer] : chosen.filter((other) => other !== offer))
              }
            >
              <b>{offer.spell.name}</b>{' '}
              <span className="quiet">
                {[...(offer.spell.aliases ?? []), factLabels(offer.spell.facts ?? {}).join(', ')]
                  .filter(Boolean)
                  .join('; ')}
              </span>
            </Choice>
            <span className={offer.verdict === 'collides' ? 'tag warning' : 'tag'}>
              {verdicts[offer.verdict]}
            </span>
            {offer.collisions.length > 0 && <p className={css.problem}>{offer.collisions.join(' ')}</p>}
          </li>
        ))}
      </ul>
      {more}
    </Dialog>
  )
}

export function PasteDialog({ editor, catalogId }: { editor: DraftEditor; catalogId: string }): ReactNode {
  const [text, setText] = useState('')
  return (
    <Dialog
      title="Paste a list of spells"
      action="Check them"
      disabled={text.trim() === ''}
      onSubmit={async () => offerOf(editor, await ask('catalog.readNames', { text }), undefined, catalogId)}
      onDone={(offer) => openDialog(offer)}
    >
      <Field label="One name a line">
        <textarea rows={10} value={text} onChange={({ target }) => setText(target.value)} />
      </Field>
    </Dialog>
  )
}
