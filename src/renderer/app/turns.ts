import PQueue from 'p-queue'
import { report } from './store'

const line = new PQueue({ concurrency: 1 })

/**
 * Runs edits, and the reads that must see them, one at a time. The whole window shares the queue,
 * so a screen that is left and opened again waits for what was still being saved.
 */
export function inTurn(work: () => Promise<void>): void {
  line.add(work).catch(report)
}

/** Resolves once every edit that was asked for has been saved. */
export function turnsTaken(): Promise<void> {
  return line.onIdle()
}
