import { report } from './store'

let last = Promise.resolve()

/**
 * Runs edits, and the reads that must see them, in the order of asking. The line is the window's
 * and not a screen's, so a screen that is left and opened again finds what was still being saved.
 */
export function inTurn(work: () => Promise<void>): void {
  last = last.then(work).catch(report)
}
