import type { ReactNode } from 'react'
import { MOMENT_LABELS, type MomentRow } from '../../shared/contracts/moments'
import type { UnitRange } from '../../shared/contracts/source'
import { linesLabel } from '../../shared/wording/cast-words'
import { change, openDialog, toast } from '../app/store'
import { useAnswer } from '../app/use-answer'
import { Picker } from '../widgets/Picker'

/** Offers the selected lines to the kept moments that have lost their own. */
export function MoveMomentHere({ id, range }: { id: string; range: UnitRange }): ReactNode {
  const rows = useAnswer('moments.view', { id }).value?.rows ?? []
  const misfits = rows.filter(({ misfit, status }) => misfit && status !== 'rejected')
  if (misfits.length === 0) return null
  async function move(row: MomentRow): Promise<void> {
    await change('moments.act', {
      id,
      action: { kind: 'edit', ids: [row.id], changes: { source_refs: [range] } },
    })
    toast(`Moved to ${linesLabel(range)}: ${row.name || MOMENT_LABELS[row.kind].one}.`)
  }
  const options = misfits.map((row) => ({
    value: row,
    label: row.name || row.text,
    detail: MOMENT_LABELS[row.kind].one,
  }))
  const title = `Which moment belongs on ${linesLabel(range)}?`
  return (
    <button onClick={() => openDialog(<Picker title={title} options={options} onPick={move} />)}>
      Move a moment here…
    </button>
  )
}
