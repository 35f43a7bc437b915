import { type KeyboardEvent, type ReactNode, useState } from 'react'
import type { CastRow } from '../../shared/contracts/review'
import type { LooseMention } from '../../shared/contracts/review-queue'
import type { Unit } from '../../shared/contracts/source'
import { counted } from '../../shared/text/names'
import { snippetOf } from '../../shared/wording/snippet'
import { offerUndo } from '../app/history'
import { onListKey } from '../app/list-keys'
import { change, go, openDialog } from '../app/store'
import { turnsTaken } from '../app/turns'
import { useAnswer } from '../app/use-answer'
import { Dialog } from '../widgets/Dialog'
import { Choice } from '../widgets/Field'
import { Quoted } from '../widgets/Quoted'
import { Answered } from '../widgets/States'
import { withTicks } from '../widgets/ticks'
import type { Reviewer } from './review-store'
import css from './review.module.css'

export function askToFinish(reviewer: Reviewer, units: readonly Unit[]): void {
  openDialog(<FinishDialog id={reviewer.id} open={reviewer.undecided} units={units} />)
}

/** The arrows lead from the dialog's buttons into the list, and through it. */
function onKey(event: KeyboardEvent<HTMLElement>): void {
  const boxes = [...event.currentTarget.querySelectorAll('input')]
  const at = boxes.indexOf(event.target as HTMLInputElement)
  onListKey(event, { at, count: boxes.length }, (to) => boxes[to]?.focus())
}

/** The sweep: a last look at what isn't in the record, before the session counts as done. */
function FinishDialog({
  id,
  open,
  units,
}: {
  id: string
  open: CastRow[]
  units: readonly Unit[]
}): ReactNode {
  const mentions = useAnswer('review.mentions', { id }, 'fixed')
  const [ticked, setTicked] = useState<ReadonlySet<CastRow | LooseMention>>(new Set())
  const unreviewed = open.filter(({ status }) => status === 'unreviewed')
  const suggestions = open
    .filter(({ status }) => status === 'suggested')
    .sort((a, b) => (b.confidence ?? 0) - (a.confidence ?? 0))
  const accepted = unreviewed.length + ticked.size
  async function finish(): Promise<void> {
    const accept = [...unreviewed, ...suggestions.filter((row) => ticked.has(row))].map((row) => row.id)
    const add = mentions.value?.filter((mention) => ticked.has(mention)) ?? []
    await turnsTaken()
    const { next, ...undoable } = await change('review.finish', { id, accept, add })
    offerUndo(undoable)
    go(next === null ? { kind: 'sessions' } : { kind: 'session', id: next })
  }
  const choice = (
    item: CastRow | LooseMention,
    who: string | null,
    quote: ReactNode,
    key: number,
  ): ReactNode => (
    <Choice
      key={key}
      checked={ticked.has(item)}
      onChange={(wanted) => setTicked(withTicks(ticked, [item], wanted))}
    >
      <b>{item.spell}</b> <span className="quiet">{who}</span> <span className={css.sweptQuote}>{quote}</span>
    </Choice>
  )
  return (
    <Dialog
      wide
      startsOnAction
      title="Was any of these a cast?"
      action={accepted > 0 ? `Accept ${counted(accepted, 'cast')} and finish` : 'Done'}
      onSubmit={finish}
      onKeyDown={onKey}
    >
      <p className="quiet">Tick those that were, with ↓ and Space. The others stay out of the record.</p>
      {suggestions.length > 0 && (
        <fieldset>
          <legend>Suggestions that you haven’t decided, likeliest first</legend>
          {suggestions.map((row, i) =>
            choice(row, row.caster.name, <Quoted snippet={snippetOf(row, units)} />, i),
          )}
        </fieldset>
      )}
      <Answered answer={mentions}>
        {(all) => (
          <fieldset>
            <legend>
              {all.length === 0 ? 'No other line names a spell.' : 'Other lines that name a spell'}
            </legend>
            {all.map((mention, i) => choice(mention, mention.speaker, <Quoted snippet={mention} />, i))}
          </fieldset>
        )}
      </Answered>
    </Dialog>
  )
}
