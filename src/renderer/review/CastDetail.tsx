import { upperFirst } from 'es-toolkit'
import type { ReactNode } from 'react'
import { useStore } from 'zustand'
import { counted } from '../../shared/text/names'
import type { CastRow } from '../../shared/contracts/review'
import { runCommand } from '../app/commands'
import type { KeyActions, KeyCommand } from '../app/key-commands'
import { openDialog } from '../app/store'
import { TeachDialog } from '../catalog/TeachDialog'
import { CommandButton } from '../widgets/CommandButton'
import { focusPane } from './keys'
import type { Reviewer } from './review-store'
import css from './review.module.css'

const origins: Partial<Record<CastRow['origin'], string>> = {
  suggestion: 'A suggestion: it counts only if you accept it.',
  unread_part: 'From a part that couldn’t be read: it counts only if you accept it.',
}

const misfits = {
  lost: 'Its lines aren’t in this transcript.',
  ambiguous: 'Its lines are in this transcript more than once.',
}

export function CastDetail({ reviewer, actions }: { reviewer: Reviewer; actions: KeyActions }): ReactNode {
  const row = useStore(reviewer.store, ({ shown, current }) => shown.find(({ id }) => id === current))
  const marked = useStore(reviewer.store, (state) => state.marked.size)
  const view = useStore(reviewer.store, (state) => state.view)
  const waiting = useStore(reviewer.store, ({ shown }) => shown.some(({ status }) => status === 'unreviewed'))
  const button = (command: KeyCommand, enabled: boolean = row !== undefined): ReactNode => (
    <CommandButton
      command={command}
      disabled={!enabled}
      onClick={() => {
        focusPane('casts')
        actions[command]?.()
      }}
    />
  )
  return (
    <div className={css.castDetail}>
      <div className={css.reasons} tabIndex={0} role="group" aria-label="About this cast">
        {marked > 0 ? (
          <p>{counted(marked, 'cast')} marked. A key now applies to all of them.</p>
        ) : (
          row && <Reasons row={row} />
        )}
      </div>
      <div className={css.castButtons}>
        {button('accept')}
        {button('reject')}
        {button('acceptRest', waiting)}
        {button('spell')}
        {button('caster')}
        {button('level')}
        {button('note')}
        {button(row?.merged && marked === 0 ? 'unmerge' : 'merge')}
        {button('undo', view?.can_undo)}
      </div>
      <button className="link quiet" onClick={() => runCommand('keys')}>
        All keys
      </button>
    </div>
  )
}

function Reasons({ row }: { row: CastRow }): ReactNode {
  const { why, confidence, misfit, note, disagreement } = row
  const reason = [
    why && upperFirst(why.endsWith('.') ? why : `${why}.`),
    confidence !== null && `${Math.round(confidence * 100)}% sure.`,
  ]
  return (
    <>
      {misfit && (
        <>
          <p>{misfits[misfit.reason]} Select the right ones to move it there.</p>
          <blockquote className="verbatim">{misfit.quote}</blockquote>
        </>
      )}
      {!row.in_catalog && (
        <p>
          No catalog has this name.{' '}
          <button className="link" onClick={() => openDialog(<TeachDialog heard={row.spell} />)}>
            Add it to the catalog…
          </button>
        </p>
      )}
      {disagreement && <p>{disagreement}.</p>}
      {note !== null && <p className="verbatim">Note: {note}</p>}
      <p className="quiet">
        {[row.status === 'suggested' && origins[row.origin], ...reason].filter(Boolean).join(' ')}
      </p>
    </>
  )
}
