import { useEffect } from 'react'
import type { Unit } from '../../shared/source'
import { isTyping, runCommand } from '../app/commands'
import { useApp } from '../app/store'
import {
  acceptRest,
  askCaster,
  askLevel,
  askMissedCast,
  askNote,
  askSpell,
  edit,
  merge,
  type SpellNames,
} from './actions'
import { type Reviewer, selectedRange } from './review-store'

type Bindings = Record<string, (() => void) | undefined>

export function focusPane(pane: 'casts' | 'transcript'): void {
  document.getElementById(pane)?.focus({ preventScroll: true })
}

export function addFromLines(reviewer: Reviewer, names: SpellNames, units: readonly Unit[]): void {
  const { lines } = reviewer.state
  if (!lines) return
  const { start_unit_id, end_unit_id } = selectedRange(lines)
  focusPane('casts')
  askMissedCast(
    reviewer,
    names,
    units
      .slice(start_unit_id - 1, end_unit_id)
      .map(({ text }) => text)
      .join(' '),
  )
}

function castKeys(reviewer: Reviewer, names: SpellNames, shift: boolean): Bindings {
  const move = (step: number) => (): void => reviewer.move(step, shift)
  const levels = Object.fromEntries(
    [...'0123456789'].map((digit) => [digit, () => edit(reviewer, { level: Number(digit) || null })]),
  )
  return {
    ...levels,
    ...{ arrowdown: move(1), j: move(1), arrowup: move(-1), k: move(-1) },
    ...{ pagedown: move(10), pageup: move(-10), end: move(Infinity), home: move(-Infinity) },
    n: () => reviewer.toNextOpen(),
    a: () => (shift ? acceptRest(reviewer) : reviewer.decide('accept')),
    r: () => reviewer.decide('reject'),
    s: () => askSpell(reviewer, names),
    c: () => askCaster(reviewer),
    l: () => askLevel(reviewer),
    t: () => askNote(reviewer),
    m: () => merge(reviewer),
    u: () => reviewer.act({ kind: shift ? 'redo' : 'undo' }),
    ' ': () => reviewer.state.current !== null && reviewer.toggleMark(reviewer.state.current),
    escape: () => {
      reviewer.mark([])
      reviewer.selectLines(null)
    },
    arrowright: () => {
      const line = reviewer.currentRow?.source_refs[0]?.start_unit_id ?? 1
      if (!reviewer.state.lines) reviewer.selectLines({ anchor: line, head: line, words: '' }, true)
      focusPane('transcript')
    },
    '?': () => runCommand('keys'),
  }
}

function lineKeys(reviewer: Reviewer, names: SpellNames, units: readonly Unit[], shift: boolean): Bindings {
  const move = (step: number) => (): void => {
    const { lines, reveal } = reviewer.state
    const head = Math.max(1, Math.min(units.length, (lines?.head ?? reveal?.line ?? 1) + step))
    reviewer.selectLines({ anchor: shift ? (lines?.anchor ?? head) : head, head, words: '' }, true)
  }
  const leave = (): void => {
    reviewer.selectLines(null)
    focusPane('casts')
  }
  return {
    ...{ arrowdown: move(1), j: move(1), arrowup: move(-1), k: move(-1) },
    ...{ pagedown: move(10), pageup: move(-10), end: move(Infinity), home: move(-Infinity) },
    ...{ arrowleft: leave, escape: leave },
    enter: () => addFromLines(reviewer, names, units),
  }
}

/** The keys work wherever the focus is, short of a text box, a menu or a dialog. */
export function useReviewKeys(reviewer: Reviewer, names: SpellNames, units: readonly Unit[]): void {
  useEffect(() => {
    function onKey(event: KeyboardEvent): void {
      const focus = document.activeElement
      if (event.defaultPrevented || event.altKey || isTyping() || useApp.getState().dialogs.length > 0) return
      if (focus?.closest('[role=menu]') || (event.key === ' ' && focus?.matches('button, summary'))) return
      const key = event.key.toLowerCase()
      const bindings: Bindings =
        event.ctrlKey || event.metaKey
          ? { a: () => reviewer.mark(reviewer.state.shown.map(({ id }) => id)) }
          : {
              ...castKeys(reviewer, names, event.shiftKey),
              ...(focus?.id === 'transcript' && lineKeys(reviewer, names, units, event.shiftKey)),
            }
      const run = Object.hasOwn(bindings, key) ? bindings[key] : undefined
      if (!run) return
      event.preventDefault()
      run()
    }
    window.addEventListener('keydown', onKey)
    return () => window.removeEventListener('keydown', onKey)
  }, [reviewer, names, units])
}
