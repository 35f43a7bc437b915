import { distance } from 'fastest-levenshtein'

const LEAST_LIKENESS_OF_MISHEARING = 0.6

/** From 0 to 1: one less the Levenshtein distance, as a share of the longer text. */
export function spellingLikeness(a: string, b: string): number {
  return 1 - distance(a, b) / Math.max(a.length, b.length, 1)
}

/** Whether the likeness reaches `least`. Most pairs are settled by their lengths, which is far quicker. */
export function isSpeltAlike(a: string, b: string, least: number): boolean {
  const isLengthClose = Math.min(a.length, b.length) >= least * Math.max(a.length, b.length)
  return isLengthClose && spellingLikeness(a, b) >= least
}

/** Whether one run of letters could be the other, misheard. */
export function couldBeMisheard(a: string, b: string): boolean {
  return isSpeltAlike(a, b, LEAST_LIKENESS_OF_MISHEARING)
}
