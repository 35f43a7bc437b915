import { clamp } from 'es-toolkit'
import { isTyping } from './commands'
import type { KeyPress } from './key-commands'

const ARROWS: Record<string, number> = { arrowdown: 1, arrowup: -1 }
const STEPS: Record<string, number> = {
  ...ARROWS,
  j: 1,
  k: -1,
  pagedown: 10,
  pageup: -10,
  end: Infinity,
  home: -Infinity,
}

/** How many rows a key moves by. A text box keeps every key but the up and down arrows for itself. */
export function listStep({ key, ctrlKey, metaKey, altKey }: KeyPress): number | undefined {
  return ctrlKey || metaKey || altKey ? undefined : (isTyping() ? ARROWS : STEPS)[key.toLowerCase()]
}

interface ListPosition {
  at: number
  count: number
  /** A single step past one end leads to the other. */
  wraps?: boolean
}

export function positionAfter(step: number, { at, count, wraps }: ListPosition): number {
  return wraps && Math.abs(step) === 1 && count > 0
    ? (at + step + count) % count
    : clamp(at + step, 0, Math.max(0, count - 1))
}

/** Moves through a list if the key is one that does. */
export function onListKey(press: KeyPress, list: ListPosition, moveTo: (position: number) => void): void {
  const step = listStep(press)
  if (step === undefined) return
  press.preventDefault()
  moveTo(positionAfter(step, list))
}
