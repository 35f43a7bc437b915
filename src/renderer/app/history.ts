import type { HistoryStep, Undoable } from '../../shared/contracts/history'
import { attempt, change, toast } from './store'

/** Takes back a change, or makes it again, and says which. */
export const stepHistory = attempt(async (step: HistoryStep) => {
  const taken = await change('history.step', step)
  toast(
    taken
      ? `${step.way === 'undo' ? 'Undone' : 'Redone'}: ${taken.label}.`
      : `There is nothing to ${step.way}.`,
  )
})

/** Says what was done, with an Undo that takes back this very change. */
export function offerUndo({ entry, label }: Undoable): void {
  toast(`${label}.`, 'news', { label: 'Undo', run: () => stepHistory({ way: 'undo', entry }) })
}
