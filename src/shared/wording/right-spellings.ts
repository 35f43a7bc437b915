import type { TermMark } from '../contracts/glossary'
import type { Unit } from '../contracts/source'

/** A line with each taught mishearing spelt right. `marks` are that line's own, in reading order. */
export function withRightSpellings(text: string, marks: readonly TermMark[]): string {
  return marks.reduceRight(
    (line, { start, end, right }) =>
      right === undefined ? line : line.slice(0, start) + right + line.slice(end),
    text,
  )
}

/** The same lines, as they should be read. */
export function rightlySpelt(
  units: readonly Unit[],
  glossary: { findTerms(units: readonly Unit[]): TermMark[] },
): Unit[] {
  return units.map((unit) => ({ ...unit, text: withRightSpellings(unit.text, glossary.findTerms([unit])) }))
}
