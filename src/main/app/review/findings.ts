import * as z from 'zod'
import type { CastRow } from '../../../shared/review'
import type { RunResult } from '../../../shared/run'
import {
  type SpellCast,
  spellCastSchema,
  spellListSchema,
  suggestionSchema,
} from '../../../shared/spell-list'
import { hexOf } from '../../encoding/digest'

/** Something that a run reported, and that a reviewer can decide on. */
export interface Finding {
  /** The same in every run that finds this spell on these lines. */
  id: string
  origin: Exclude<CastRow['origin'], 'review'>
  cast: SpellCast
}

const candidateSchema = z.object({ spell_casts: z.array(z.unknown()) })
const findingsByRun = new WeakMap<RunResult, Finding[]>()

export function castsOf(run: RunResult): SpellCast[] {
  return Object.values(run.artifacts).flatMap(
    (artifact) => spellListSchema.safeParse(artifact).data?.spell_casts ?? [],
  )
}

/** A run's casts, then its suggestions, then what can be saved from its rejected chunks. */
export function findingsOf(run: RunResult): Finding[] {
  const known = findingsByRun.get(run)
  if (known) return known
  const seen = new Map<string, number>()
  const finding = (origin: Finding['origin'], cast: SpellCast): Finding => {
    const lines = cast.source_refs.map((range) => `${range.start_unit_id}-${range.end_unit_id}`)
    const key = [hexOf(run.manifest.source.digest).slice(0, 8), cast.spell, ...lines].join(':')
    seen.set(key, (seen.get(key) ?? 0) + 1)
    return { id: `${key}:${seen.get(key)}`, origin, cast }
  }
  const findings = [
    ...castsOf(run).map((cast) => finding('run', cast)),
    ...suggestedCasts(run).map((cast) => finding('suggestion', cast)),
    ...rejectedCasts(run).map((cast) => finding('unread_part', cast)),
  ]
  findingsByRun.set(run, findings)
  return findings
}

function suggestedCasts(run: RunResult): SpellCast[] {
  return run.suggestions.flatMap((item) => {
    const suggestion = suggestionSchema.safeParse(item).data
    if (!suggestion) return []
    const { heard, spell, ...rest } = suggestion
    return [{ ...rest, spell: spell ?? heard, effect: null }]
  })
}

function rejectedCasts(run: RunResult): SpellCast[] {
  const inTranscript = (cast: SpellCast): boolean =>
    cast.source_refs.every(
      ({ start_unit_id: first, end_unit_id: last }) =>
        first >= 1 && first <= last && last <= run.manifest.source.unit_count,
    )
  return run.rejected
    .flatMap(({ candidate }) => candidateSchema.safeParse(candidate).data?.spell_casts ?? [])
    .flatMap((item) => spellCastSchema.safeParse(item).data ?? [])
    .filter((cast) => cast.spell.trim() !== '' && inTranscript(cast))
}
