import type { ReactNode } from 'react'
import type { Snippet } from '../../shared/wording/snippet'
import { classes } from './classes'

export function Quoted({
  snippet: { before, match, after },
  className,
}: {
  snippet: Snippet
  className?: string
}): ReactNode {
  return (
    <span className={classes('quoted', className)}>
      {before}
      {match !== '' && <mark>{match}</mark>}
      {after}
    </span>
  )
}
