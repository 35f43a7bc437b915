import { useLayoutEffect } from 'react'
import { listStep } from './list-keys'

/** What was typed for a dialog before it could open. */
interface TypedAhead {
  /** Null if nothing was typed or deleted. */
  text: string | null
  /** How far the arrows moved down its list after that. */
  step: number
}

let receiver: ((typed: TypedAhead) => void) | null = null

/** Lets a dialog start from what was typed before it opened. */
export function useTypeAhead(receive: (typed: TypedAhead) => void): void {
  useLayoutEffect(() => {
    receiver = receive
    return () => {
      receiver = null
    }
  })
}

/** Gives the open dialog these keys as one piece of text. False if no dialog takes text. */
export function typeAhead(presses: KeyboardEvent[]): boolean {
  let typed: TypedAhead = { text: null, step: 0 }
  for (const press of presses) {
    const text = typed.text ?? ''
    if (press.ctrlKey || press.metaKey) continue
    if (press.key === 'Backspace') typed = { text: text.slice(0, -1), step: 0 }
    else if (press.key.length === 1) typed = { text: text + press.key, step: 0 }
    else typed.step += listStep(press) ?? 0
  }
  receiver?.(typed)
  return receiver !== null
}
