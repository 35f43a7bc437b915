export function file<Key, Item>(groups: Map<Key, Item[]>, key: Key, item: Item): void {
  const group = groups.get(key)
  if (group) group.push(item)
  else groups.set(key, [item])
}

export function groupsOf<Item>(items: readonly Item[], keyOf: (item: Item) => string): Item[][] {
  const groups = new Map<string, Item[]>()
  for (const item of items) file(groups, keyOf(item), item)
  return [...groups.values()]
}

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
