import type { ReactNode } from 'react'
import { counted } from '../../shared/text/names'
import { ask } from '../app/api'
import { readAgain } from '../app/rerun'
import { refresh } from '../app/queries'
import { attempt, openDialog, toast } from '../app/store'
import { classes } from '../widgets/classes'
import css from './library.module.css'

async function shelve(request: 'session.delete' | 'session.restore', ids: string[]): Promise<void> {
  try {
    for (const id of ids) await ask(request, { id })
  } finally {
    refresh()
  }
}

export const deleteSessions = attempt(async (ids: string[]) => {
  await shelve('session.delete', ids)
  toast(`Moved ${counted(ids.length, 'session')} to Deleted.`, 'news', {
    label: 'Undo',
    run: attempt(() => shelve('session.restore', ids)),
  })
})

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
  const withModel = attempt(async () => {
    const { RunDialog } = await import('../runs/RunDialog')
    openDialog(<RunDialog ids={ids} />)
  })
  return (
    <div className={classes('toolbar', css.selection)} role="toolbar" aria-label="Selected sessions">
      <b className="grow">{counted(ids.length, 'session')} selected</b>
      {button('Read again offline', () => readAgain(ids))}
      {button('Run with a model…', withModel)}
      {button('Delete', () => deleteSessions(ids))}
      {button('Clear', () => undefined)}
    </div>
  )
}
