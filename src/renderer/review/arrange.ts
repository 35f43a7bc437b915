import { partition } from 'es-toolkit'
import { casterLabel, isDecided, isRecorded, levelLabel, levelOf } from '../../shared/wording/cast-words'
import { groupBy } from '../../shared/group-by'
import type { CastRow, ReviewStatus } from '../../shared/contracts/review'

export const facets = ['caster', 'spell', 'level', 'status'] as const
export type Facet = (typeof facets)[number]

export interface Arrangement {
  /** An empty or absent value lets everything through. */
  filters: Partial<Record<Facet, string>>
  order: 'play' | 'doubt' | Facet
}

export const statusLabels: Record<ReviewStatus, string> = {
  unreviewed: 'To review',
  suggested: 'Suggested',
  accepted: 'Accepted',
  edited: 'Corrected',
  added: 'Added',
  rejected: 'Rejected',
}

export const facetOf: Record<Facet, (row: CastRow) => string> = {
  caster: (row) => casterLabel(row.caster),
  spell: (row) => row.spell,
  level: (row) => levelLabel(levelOf(row)),
  status: (row) => statusLabels[row.status],
}

export type Item = { kind: 'heading'; label: string; count: number } | { kind: 'cast'; row: CastRow }

const DOUBTFUL_BELOW = 0.7

export function isDoubtful(row: CastRow): boolean {
  return row.disagreement !== null || (row.confidence ?? 1) < DOUBTFUL_BELOW
}

function certainty(row: CastRow): number {
  return (row.confidence ?? 1) - (row.disagreement === null ? 0 : 1)
}

/** A suggestion that nobody has accepted. */
function isSuspicion(row: CastRow): boolean {
  return !isRecorded(row) && row.origin !== 'run' && row.origin !== 'review'
}

/** The list as it is shown. Decisions that no longer fit always come first. */
export function arrange(rows: readonly CastRow[], { filters, order }: Arrangement): Item[] {
  const shown = rows.filter((row) =>
    facets.every((facet) => !filters[facet] || facetOf[facet](row) === filters[facet]),
  )
  const placed = shown.filter(({ misfit }) => misfit === null)
  const astray = section(
    'No longer fit the transcript',
    shown.filter(({ misfit }) => misfit !== null),
  )
  if (order !== 'play' && order !== 'doubt') {
    const groups = [...groupBy(placed, facetOf[order])].sort(([a], [b]) =>
      a.localeCompare(b, undefined, { numeric: true }),
    )
    return [...astray, ...groups.flatMap(([label, group]) => section(label, group))]
  }
  // In the order of play, suggestions are listed among the casts, so that one pass reviews both.
  const [suspicions, casts] = partition(placed, (row) => order === 'doubt' && isSuspicion(row))
  if (order === 'doubt') {
    casts.sort((a, b) => certainty(a) - certainty(b))
    suspicions.sort((a, b) => (b.confidence ?? 1) - (a.confidence ?? 1))
  }
  const found = section('In the transcript', casts)
  return [...astray, ...(astray.length > 0 ? found : found.slice(1)), ...section('Suggestions', suspicions)]
}

function section(label: string, rows: CastRow[]): Item[] {
  if (rows.length === 0) return []
  return [{ kind: 'heading', label, count: rows.length }, ...rows.map((row): Item => ({ kind: 'cast', row }))]
}

/** The next row that waits for a decision, going round from the end to the start. */
export function nextOpen(
  rows: readonly CastRow[],
  from: number,
  except: readonly string[],
): CastRow | undefined {
  return [...rows.slice(from + 1), ...rows.slice(0, from + 1)].find(
    (row) => !isDecided(row) && !except.includes(row.id),
  )
}
