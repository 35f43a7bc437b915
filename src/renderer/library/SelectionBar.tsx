import type { ReactNode } from 'react'
import { counted } from '../../shared/text/names'
import { offerUndo } from '../app/history'
import { attempt, change, openDialog } from '../app/store'
import { classes } from '../widgets/classes'
import { announceReruns } from './reruns'
import css from './library.module.css'
import { RunDialog } from '../runs/RunDialog'

const readAgain = attempt(async (ids: string[]) => announceReruns(await change('sessions.rerun', { ids })))
const deleteSessions = attempt(async (ids: string[]) => offerUndo(await change('sessions.delete', { ids })))

export function SelectionBar({ ids, onClear }: { ids: string[]; onClear: () => void }): ReactNode {
  const button = (label: string, run: () => void): ReactNode => (
    <button
      onClick={() => {
        onClear()
        run()
      }}
    >
      {label}
    </button>
  )
  return (
    <div className={classes('toolbar', css.selection)} role="toolbar" aria-label="Selected sessions">
      <b className="grow">{counted(ids.length, 'session')} selected</b>
      {button('Read again offline', () => readAgain(ids))}
      {button('Run with a model…', () => openDialog(<RunDialog ids={ids} />))}
      {button('Delete', () => deleteSessions(ids))}
      {button('Clear', () => undefined)}
    </div>
  )
}
