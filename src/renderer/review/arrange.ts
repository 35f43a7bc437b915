import { casterLabel, isDecided, levelLabel, levelOf } from '../../shared/cast-words'
import type { CastRow, CastStatus } from '../../shared/review'

export const facets = ['caster', 'spell', 'level', 'status'] as const
export type Facet = (typeof facets)[number]

export interface Arrangement {
  /** An empty or absent value lets everything through. */
  filters: Partial<Record<Facet, string>>
  order: 'play' | 'doubt' | Facet
}

export const statusLabels: Record<CastStatus, string> = {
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

/** It doesn't depend on the status, so that a row stays in its place when it is decided. */
function certainty(row: CastRow): number {
  const suspected = row.origin !== 'run' && row.origin !== 'review'
  return (row.confidence ?? 1) - (row.disagreement === null ? 0 : 1) + (suspected ? 2 : 0)
}

/** The list as it is shown. Decisions that no longer fit always come first. */
export function arrange(rows: readonly CastRow[], { filters, order }: Arrangement): Item[] {
  const shown = rows.filter((row) =>
    facets.every((facet) => !filters[facet] || facetOf[facet](row) === filters[facet]),
  )
  const isAstray = (row: CastRow): boolean => row.misfit !== null
  const placed = shown.filter((row) => !isAstray(row))
  const astray = section('No longer fit the transcript', shown.filter(isAstray))
  if (order === 'play' || order === 'doubt') {
    const sorted = order === 'doubt' ? placed.toSorted((a, b) => certainty(a) - certainty(b)) : placed
    const all = section('In the transcript', sorted)
    return astray.length > 0 ? [...astray, ...all] : all.slice(1)
  }
  const labels = [...new Set(placed.map(facetOf[order]))].sort((a, b) => a.localeCompare(b))
  return [
    ...astray,
    ...labels.flatMap((label) =>
      section(
        label,
        placed.filter((row) => facetOf[order](row) === label),
      ),
    ),
  ]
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
