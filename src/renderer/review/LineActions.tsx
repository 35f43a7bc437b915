import type { ReactNode } from 'react'
import { useStore } from 'zustand'
import { linesLabel } from '../../shared/wording/cast-words'
import type { Unit } from '../../shared/contracts/source'
import { openDialog } from '../app/store'
import { MisheardDialog } from '../glossary/MisheardDialog'
import type { SpellNames } from './SpellPicker'
import { edit, keepMoment } from './actions'
import { addFromLines } from './keys'
import { type Reviewer, selectedRange } from './review-store'

const LONGEST_NAME = 60

/** What can be done with the selected lines. */
export function LineActions({
  reviewer,
  names,
  units,
}: {
  reviewer: Reviewer
  names: SpellNames
  units: Unit[]
}): ReactNode {
  const lines = useStore(reviewer.store, (state) => state.lines)
  const row = useStore(reviewer.store, ({ shown, current }) => shown.find(({ id }) => id === current))
  if (!lines) return null
  const range = selectedRange(lines)
  const words = lines.words
    .replace(/^[^\p{L}\p{N}]+/u, '')
    .slice(0, LONGEST_NAME + 1)
    .replace(/[^\p{L}\p{N}]+$/u, '')
  return (
    <div className="line-actions" role="toolbar" aria-label={`Selected ${linesLabel(range)}`}>
      <button onClick={() => addFromLines(reviewer, names, units)}>
        Add a cast on {linesLabel(range)} <kbd aria-hidden>Enter</kbd>
      </button>
      <button onClick={() => keepMoment(reviewer, units)}>
        Keep a moment <kbd aria-hidden>O</kbd>
      </button>
      {words !== '' && words.length <= LONGEST_NAME ? (
        <button onClick={() => openDialog(<MisheardDialog heard={words} />)}>
          “{words}” is a misheard name…
        </button>
      ) : (
        row && (
          <button onClick={() => edit(reviewer, { source_refs: [range] }, [row])}>
            Move {row.spell} here
          </button>
        )
      )}
      <button className="plain" aria-label="Clear the selection" onClick={() => reviewer.selectLines(null)}>
        ×
      </button>
    </div>
  )
}
