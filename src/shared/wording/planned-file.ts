import type { PlannedFile } from '../contracts/import-plan'
import type { Failure } from '../contracts/errors'
import { clockTime } from './cast-words'
import { counted } from '../text/names'

export function lengthLabel({ lines, seconds, coarse_times }: PlannedFile): string {
  return seconds === null ? counted(lines, 'line') : clockTime(seconds, coarse_times)
}

interface ExaminedFile {
  view: PlannedFile
  failure: Failure | null
}

/** Where no list is shown first, a file that can't be read is tried too, so that its failure is reported. */
export function isTried({ view, failure }: ExaminedFile): boolean {
  return view.passed_over === null || failure !== null
}

/** A list promises no session for a file that can't be read. */
export function asListed({ view, failure }: ExaminedFile): PlannedFile {
  return { ...view, passed_over: view.passed_over ?? failure?.message ?? null }
}
