import { useEffect, useEffectEvent } from 'react'
import { flushSync } from 'react-dom'
import type { Unit } from '../../shared/contracts/source'
import { isTyping, runCommand } from '../app/commands'
import { useApp } from '../app/store'
import type { SpellNames } from './SpellPicker'
import {
  acceptRest,
  askCaster,
  askLevel,
  askMissedCast,
  askNote,
  askSpell,
  edit,
  keepMoment,
  merge,
  unmerge,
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

function moveKeys(move: (step: number) => void): Bindings {
  const steps = {
    arrowdown: 1,
    j: 1,
    arrowup: -1,
    k: -1,
    pagedown: 10,
    pageup: -10,
    end: Infinity,
    home: -Infinity,
  }
  return Object.fromEntries(Object.entries(steps).map(([key, step]) => [key, () => move(step)]))
}

function castKeys(reviewer: Reviewer, names: SpellNames, shift: boolean): Bindings {
  const levels = Object.fromEntries(
    [...'0123456789'].map((digit) => [digit, () => edit(reviewer, { level: Number(digit) || null })]),
  )
  return {
    ...levels,
    ...moveKeys((step) => reviewer.move(step, shift)),
    n: () => reviewer.toNextOpen(),
    a: () => (shift ? acceptRest(reviewer) : reviewer.decide('accept')),
    r: () => reviewer.decide('reject'),
    s: () => askSpell(reviewer, names),
    c: () => askCaster(reviewer),
    l: () => askLevel(reviewer),
    t: () => askNote(reviewer),
    m: () => (shift ? unmerge(reviewer) : merge(reviewer)),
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

function lineKeys(reviewer: Reviewer, units: readonly Unit[], shift: boolean): Bindings {
  const move = (step: number): void => {
    const { lines, reveal } = reviewer.state
    const head = Math.max(1, Math.min(units.length, (lines?.head ?? reveal?.line ?? 1) + step))
    reviewer.selectLines({ anchor: shift ? (lines?.anchor ?? head) : head, head, words: '' }, true)
  }
  const leave = (): void => {
    reviewer.selectLines(null)
    focusPane('casts')
  }
  return { ...moveKeys(move), arrowleft: leave, escape: leave }
}

function bindingOf(
  event: KeyboardEvent,
  reviewer: Reviewer,
  names: SpellNames,
  units: readonly Unit[],
): (() => void) | undefined {
  const focus = document.activeElement
  if (
    event.altKey ||
    isTyping() ||
    useApp.getState().dialogs.length > 0 ||
    focus?.closest('[role=menu], audio')
  )
    return
  if ([' ', 'Enter'].includes(event.key) && focus?.matches('button, summary')) return
  const bindings: Bindings =
    event.ctrlKey || event.metaKey
      ? { a: () => reviewer.mark(reviewer.state.shown.map(({ id }) => id)) }
      : {
          ...castKeys(reviewer, names, event.shiftKey),
          ...(focus?.id === 'transcript' && lineKeys(reviewer, units, event.shiftKey)),
          enter: () => addFromLines(reviewer, names, units),
          o: () => keepMoment(reviewer, units),
          p: () => reviewer.player.toggle(units, reviewer.chosenLine),
        }
  const key = event.key.toLowerCase()
  return Object.hasOwn(bindings, key) ? bindings[key] : undefined
}

/** A key that waited, and whose turn comes in the dialog that an earlier one opened. */
function typeLate({ key, ctrlKey, metaKey }: KeyboardEvent): void {
  const box = document.activeElement
  if (!(box instanceof HTMLInputElement) || ctrlKey || metaKey) return
  if (key === 'Enter') box.form?.requestSubmit()
  else if (key === 'Escape') box.closest('dialog')?.requestClose()
  else if (key === 'Backspace') document.execCommand('delete')
  else if (key.length === 1) document.execCommand('insertText', false, key)
  else box.dispatchEvent(new KeyboardEvent('keydown', { key, bubbles: true }))
}

/** A key held a moment too long must not decide casts that nobody has read. */
const ONCE_A_PRESS = ['a', 'r', 'm', 'p', ' ']

/**
 * The keys work wherever the focus is, short of a text box, a menu or a dialog. Those typed while it
 * isn't yet known which row is current, as just after an undo, wait for the answer.
 */
export function useReviewKeys(reviewer: Reviewer, names: SpellNames, units: readonly Unit[]): void {
  const binding = useEffectEvent((event: KeyboardEvent) => bindingOf(event, reviewer, names, units))
  useEffect(() => {
    const waiting: KeyboardEvent[] = []

    function onKey(event: KeyboardEvent): void {
      const run = binding(event)
      if (event.defaultPrevented || (!run && waiting.length === 0)) return
      if (!run && (event.ctrlKey || event.metaKey || event.altKey)) return
      event.preventDefault()
      if (event.repeat && ONCE_A_PRESS.includes(event.key.toLowerCase())) return
      if (reviewer.state.unsettled > 0) waiting.push(event)
      else run?.()
    }

    function catchUp(): void {
      while (reviewer.state.unsettled === 0) {
        const event = waiting.shift()
        if (!event) return
        flushSync(binding(event) ?? (() => typeLate(event)))
      }
    }

    window.addEventListener('keydown', onKey)
    const unsubscribe = reviewer.store.subscribe(({ unsettled }, before) => {
      if (unsettled === 0 && before.unsettled > 0) catchUp()
    })
    return () => {
      window.removeEventListener('keydown', onKey)
      unsubscribe()
    }
  }, [reviewer])
}
