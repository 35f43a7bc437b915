import * as z from 'zod'
import type { Unit, UnitRange } from '../../../shared/contracts/source'
import type { Chunker, FitCheck, Module } from '../../engine/contracts/modules'
import { charactersOf, tokensOf } from './size'

const optionsSchema = z
  .strictObject({
    max_chars: z.int().min(1).optional(),
    max_units: z.int().min(1).optional(),
    overlap_units: z.int().min(0).optional(),
  })
  .refine(({ max_units = DEFAULT_UNITS, overlap_units = 0 }) => overlap_units < max_units, {
    path: ['overlap_units'],
    error: 'must be less than max_units',
  })
type Options = z.infer<typeof optionsSchema>

const DEFAULT_UNITS = 600
const DEFAULT_CHARACTERS = 20_000
// What an 8k context leaves beside the instructions, the bundled names and a reply.
const DEFAULT_TOKENS = 4700
// Below this, nearly all of each request would be its fixed part.
const FEWEST_TOKENS = 300

interface Bounds {
  max_chars: number
  max_units: number
  overlap_units: number
  /** Null once the config gives a size of its own. */
  max_tokens: number | null
}

function boundsOf({ max_chars, max_units = DEFAULT_UNITS, overlap_units }: Options): Bounds {
  return {
    max_chars: max_chars ?? DEFAULT_CHARACTERS,
    max_units,
    overlap_units: overlap_units ?? Math.min(4, Math.floor(max_units / 2)),
    max_tokens: max_chars === undefined ? DEFAULT_TOKENS : null,
  }
}

/** A unit that is over the bounds by itself is a range of its own. */
export function rangesBySize(units: readonly Unit[], options: Options = {}): UnitRange[] {
  return rangesWithin(units, boundsOf(options))
}

/** The default size gives way to a smaller context or a longer catalog. A size from the config doesn't. */
export async function fittingRanges(
  units: readonly Unit[],
  options: Options,
  fits?: FitCheck,
): Promise<UnitRange[]> {
  if (!fits) return rangesBySize(units, options)
  const bounds = boundsOf(options)
  for (let max_tokens = bounds.max_tokens ?? 0; max_tokens >= FEWEST_TOKENS; max_tokens *= 0.92) {
    const ranges = rangesWithin(units, { ...bounds, max_tokens })
    if (await allFit(ranges, fits)) return ranges
  }
  return rangesWithin(units, bounds)
}

async function allFit(ranges: readonly UnitRange[], fits: FitCheck): Promise<boolean> {
  for (const range of ranges) if (!(await fits(range))) return false
  return true
}

function rangesWithin(units: readonly Unit[], bounds: Bounds): UnitRange[] {
  const { max_chars, max_units, overlap_units, max_tokens } = bounds
  const characters = runningTotals(units, charactersOf)
  const tokens = runningTotals(units, max_tokens === null ? () => 0 : tokensOf)
  const share = (from: number, to: number): number =>
    Math.max(characters(from, to) / max_chars, tokens(from, to) / (max_tokens ?? 1))
  const fits = (from: number, to: number): boolean => to - from <= max_units && share(from, to) <= 1

  const firstId = units[0]?.id ?? 1
  const ranges: UnitRange[] = []
  for (let from = 0, to = 0; to < units.length;) {
    to++
    while (to < units.length && fits(from, to + 1)) to++
    ranges.push({ start_unit_id: firstId + from, end_unit_id: firstId + to - 1 })
    from = Math.max(from + 1, to - overlap_units)
    // Long units shrink the overlap, or the same text would be paid for many times.
    while (from < to && to < units.length && (share(from, to) > 1 / 3 || !fits(from, to + 1))) from++
  }
  return ranges
}

/** Gives the size of the units from one position up to, but not including, another. */
function runningTotals(
  units: readonly Unit[],
  sizeOf: (unit: Unit) => number,
): (from: number, to: number) => number {
  const totals = new Float64Array(units.length + 1)
  let total = 0
  units.forEach((unit, i) => (totals[i + 1] = total += sizeOf(unit)))
  return (from, to) => (totals[to] ?? 0) - (totals[from] ?? 0)
}

export const genericChunker: Module<Chunker, Options> = {
  key: 'generic',
  options: optionsSchema,
  build: ({ options }) => ({
    metadata: { ...boundsOf(options) },
    plan: async ({ source: { units }, fits }) => ({
      ranges: await fittingRanges(units, options, fits),
    }),
  }),
}
