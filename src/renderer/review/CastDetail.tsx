import { upperFirst } from 'es-toolkit'
import type { ReactNode } from 'react'
import { useStore } from 'zustand'
import type { CastRow } from '../../shared/contracts/review'
import { counted } from '../../shared/text/names'
import { isDecided } from '../../shared/wording/cast-words'
import { KEY_COMMANDS, type KeyActions, type KeyCommand } from '../app/key-commands'
import { openDialog } from '../app/store'
import { TeachDialog } from '../catalog/TeachDialog'
import { CommandButton } from '../widgets/CommandButton'
import { Menu } from '../widgets/Menu'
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

export function CastDetail({
  reviewer,
  actions,
  isDone,
}: {
  reviewer: Reviewer
  actions: KeyActions
  isDone: boolean
}): ReactNode {
  const row = useStore(reviewer.store, ({ shown, current }) => shown.find(({ id }) => id === current))
  const marked = useStore(reviewer.store, (state) => state.marked.size)
  const hasAgreed = useStore(reviewer.store, ({ shown }) =>
    shown.some((each) => each.agreed && !isDecided(each)),
  )
  const isThrough = useStore(reviewer.store, ({ view }) => view?.rows.every(isDecided))
  const run = (command: KeyCommand): void => {
    focusPane('casts')
    actions[command]?.()
  }
  const others: KeyCommand[] = [
    'level',
    'note',
    row?.merged && marked === 0 ? 'unmerge' : 'merge',
    'split',
    'acceptRest',
    'undo',
    'showKeys',
  ]
  const button = (command: KeyCommand, enabled: boolean = row !== undefined): ReactNode => (
    <CommandButton command={command} disabled={!enabled} onClick={() => run(command)} />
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
      {isThrough && !isDone && (
        <p role="status">
          Every row is decided. Done offers the other mentions of spells, then the next session.
        </p>
      )}
      <div className={css.castButtons}>
        {button('accept')}
        {button('reject')}
        {button('spell')}
        {button('caster')}
        {hasAgreed && button('acceptAgreed')}
        <Menu
          label="Other"
          items={others.map((command) => ({
            label: `${KEY_COMMANDS[command].label} (${KEY_COMMANDS[command].keys[0]})`,
            run: () => run(command),
          }))}
        />
        <CommandButton
          command="finish"
          className={isThrough ? 'primary' : undefined}
          onClick={() => run('finish')}
        />
      </div>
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
