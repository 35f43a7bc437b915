/** How many items of a list in ascending order lie below a bound. */
export function countBelow<T>(sorted: readonly T[], bound: number, valueOf: (item: T) => number): number {
  let [low, high] = [0, sorted.length]
  while (low < high) {
    const middle = (low + high) >> 1
    if (valueOf(sorted[middle] as T) < bound) low = middle + 1
    else high = middle
  }
  return low
}
