import type { ReactNode } from 'react'
import { useStore } from 'zustand'
import { counted } from '../../shared/text/names'
import type { CastRow } from '../../shared/contracts/review'
import { runCommand } from '../app/commands'
import { openDialog } from '../app/store'
import { TeachDialog } from '../catalog/TeachDialog'
import type { SpellNames } from './SpellPicker'
import { acceptRest, askCaster, askLevel, askNote, askSpell, merge, unmerge } from './actions'
import { focusPane } from './keys'
import type { Reviewer } from './review-store'

const origins: Partial<Record<CastRow['origin'], string>> = {
  suggestion: 'A suggestion: it counts only if you accept it.',
  unread_part: 'From a part that couldn’t be read: it counts only if you accept it.',
}

const misfits = {
  lost: 'Its lines aren’t in this transcript.',
  ambiguous: 'Its lines are in this transcript more than once.',
}

export function CastDetail({ reviewer, names }: { reviewer: Reviewer; names: SpellNames }): ReactNode {
  const row = useStore(reviewer.store, ({ shown, current }) => shown.find(({ id }) => id === current))
  const marked = useStore(reviewer.store, (state) => state.marked.size)
  const view = useStore(reviewer.store, (state) => state.view)
  const waiting = useStore(reviewer.store, ({ shown }) => shown.some(({ status }) => status === 'unreviewed'))
  const button = (
    label: string,
    key: string,
    run: () => void,
    enabled: boolean = row !== undefined,
  ): ReactNode => (
    <button
      disabled={!enabled}
      aria-keyshortcuts={key.replace('⇧', 'Shift+')}
      onClick={() => {
        focusPane('casts')
        run()
      }}
    >
      {label} <kbd aria-hidden>{key}</kbd>
    </button>
  )
  return (
    <div className="cast-detail">
      <div className="reasons" tabIndex={0} role="group" aria-label="About this cast">
        {marked > 0 ? (
          <p>{counted(marked, 'cast')} marked. A key now applies to all of them.</p>
        ) : (
          row && <Reasons row={row} />
        )}
      </div>
      <div className="cast-buttons">
        {button('Accept', 'A', () => reviewer.decide('accept'))}
        {button('Reject', 'R', () => reviewer.decide('reject'))}
        {button('Accept rest', '⇧A', () => acceptRest(reviewer), waiting)}
        {button('Spell', 'S', () => askSpell(reviewer, names))}
        {button('Caster', 'C', () => askCaster(reviewer))}
        {button('Level', 'L', () => askLevel(reviewer))}
        {button('Note', 'T', () => askNote(reviewer))}
        {row?.merged && marked === 0
          ? button('Unmerge', '⇧M', () => unmerge(reviewer))
          : button('Merge', 'M', () => merge(reviewer))}
        {button('Undo', 'U', () => reviewer.act({ kind: 'undo' }), view?.can_undo)}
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
    why && why.charAt(0).toUpperCase() + why.slice(1).replace(/\.?$/, '.'),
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
