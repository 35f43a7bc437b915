import { type ReactNode, useState } from 'react'
import type { CastRow } from '../../shared/contracts/review'
import type { LooseMention } from '../../shared/contracts/review-queue'
import type { Unit } from '../../shared/contracts/source'
import { counted } from '../../shared/text/names'
import { snippetOf } from '../../shared/wording/snippet'
import { offerUndo } from '../app/history'
import { change, go, openDialog } from '../app/store'
import { turnsTaken } from '../app/turns'
import { useAnswer } from '../app/use-answer'
import { Dialog } from '../widgets/Dialog'
import { Choice } from '../widgets/Field'
import { Quoted } from '../widgets/Quoted'
import { Answered } from '../widgets/States'
import { withTicks } from '../widgets/ticks'
import type { Reviewer } from './review-store'

export function askToFinish(reviewer: Reviewer, units: readonly Unit[]): void {
  openDialog(<FinishDialog id={reviewer.id} open={reviewer.undecided} units={units} />)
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
  const suggestions = open.filter(({ status }) => status === 'suggested')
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
      <b>{item.spell}</b> <span className="quiet">{who}</span> {quote}
    </Choice>
  )
  return (
    <Dialog
      wide
      startsOnAction
      title="Was any of these a cast?"
      action={unreviewed.length > 0 ? `Accept ${counted(unreviewed.length, 'cast')} and finish` : 'Done'}
      onSubmit={finish}
    >
      <p className="quiet">Tick those that were. The others stay out of the record.</p>
      {suggestions.length > 0 && (
        <fieldset>
          <legend>Suggestions that you haven’t decided</legend>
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
