import { useState } from 'react'

interface Place {
  at: number
  moveTo: (position: number) => void
  /** Goes to this group as soon as it is in the list. */
  returnTo: (key: string | undefined) => void
}

/**
 * The group on screen. It stays there when others come and go, as when sessions are read in the background,
 * so that no key decides another. Once it has gone, the next takes its place.
 */
export function usePlace(keys: readonly string[], first: string | undefined): Place {
  const [place, setPlace] = useState<{ at: number; key?: string; awaited?: string }>({ at: 0, key: first })
  const key = [place.awaited, place.key].find((each) => each !== undefined && keys.includes(each))
  const at = key === undefined ? Math.min(place.at, keys.length - 1) : keys.indexOf(key)
  if (at !== place.at || keys[at] !== place.key)
    setPlace({ at, key: keys[at], awaited: keys[at] === place.awaited ? undefined : place.awaited })
  return {
    at,
    moveTo: (position) => setPlace({ at: position, key: keys[position] }),
    returnTo: (awaited) => setPlace({ ...place, awaited }),
  }
}
