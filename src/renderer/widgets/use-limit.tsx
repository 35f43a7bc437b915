import { type ReactNode, useState } from 'react'

/** Draws a long list a page at a time, which keeps every frame short. */
export function useLimit<T>(items: readonly T[], pageSize: number): { shown: T[]; more: ReactNode } {
  const [limit, setLimit] = useState(pageSize)
  const left = items.length - limit
  return {
    shown: items.slice(0, limit),
    more: left > 0 && (
      <button type="button" className="link" onClick={() => setLimit(limit + Math.max(pageSize, 60))}>
        Show more ({left.toLocaleString('en-US')} left)
      </button>
    ),
  }
}
