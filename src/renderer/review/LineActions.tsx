import type { ReactNode } from 'react'
import { useStore } from 'zustand'
import { linesLabel } from '../../shared/wording/cast-words'
import type { KeyActions } from '../app/key-commands'
import { openDialog } from '../app/store'
import { MisheardDialog } from '../glossary/MisheardDialog'
import { MoveMomentHere } from '../moments/MoveMomentHere'
import { CommandButton } from '../widgets/CommandButton'
import { edit } from './actions'
import { type Reviewer, selectedRange } from './review-store'
import css from './transcript.module.css'

const LONGEST_NAME = 60

/** What can be done with the selected lines. */
export function LineActions({ reviewer, actions }: { reviewer: Reviewer; actions: KeyActions }): ReactNode {
  const lines = useStore(reviewer.store, (state) => state.lines)
  const row = useStore(reviewer.store, ({ shown, current }) => shown.find(({ id }) => id === current))
  if (!lines) return null
  const range = selectedRange(lines)
  const words = lines.words
    .replace(/^[^\p{L}\p{N}]+/u, '')
    .slice(0, LONGEST_NAME + 1)
    .replace(/[^\p{L}\p{N}]+$/u, '')
  return (
    <div className={css.lineActions} role="toolbar" aria-label={`Selected ${linesLabel(range)}`}>
      <CommandButton command="addCast" onClick={() => actions.addCast?.()}>
        Add a cast on {linesLabel(range)}
      </CommandButton>
      <CommandButton command="keepMoment" onClick={() => actions.keepMoment?.()} />
      <MoveMomentHere id={reviewer.id} range={range} />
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
