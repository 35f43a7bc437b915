/**
 * `odds[later][earlier + 1]` weighs mention `later` being a cast when `earlier` was the cast before it.
 * Column 0 is for the first cast. A choice of casts weighs the product of its steps.
 */
export type Odds = number[][]

/** For each mention, the share of all choices in which it is a cast. */
export function chancesOf(odds: Odds): number[] {
  const reaching = [1]
  for (const row of odds)
    reaching.push(row.reduce((sum, step, from) => sum + step * (reaching[from] ?? 0), 0))
  const total = reaching.reduce((sum, weight) => sum + weight)
  const leaving = odds.map(() => 1)
  for (let later = odds.length - 1; later > 0; later--) {
    for (let earlier = 0; earlier < later; earlier++) {
      leaving[earlier] = (leaving[earlier] ?? 0) + (odds[later]?.[earlier + 1] ?? 0) * (leaving[later] ?? 0)
    }
  }
  return leaving.map((weight, index) => (weight * (reaching[index + 1] ?? 0)) / total)
}

/** Bounded, so that a thread's product stays within what a number can hold. */
export function oddsOf(score: number): number {
  return Math.exp(Math.max(-15, Math.min(12, score)))
}
