import type { Sense, TermMark } from '../../../shared/glossary'
import type { Unit } from '../../../shared/source'
import { activeTerms, type Term } from './store'
import { buildIndex, findOccurrences, keyOf } from './term-index'

export interface GlossaryLookup {
  /** The active terms, the bundled ones among them. */
  terms: readonly Term[]
  /** In reading order. Marks never overlap. */
  findTerms(units: readonly Pick<Unit, 'id' | 'text'>[]): TermMark[]
  /** The surface of the one term whose `avoid` list has this name; otherwise null. */
  resolveAvoided(name: string): string | null
}

export function lookUpGlossary(senses: readonly Sense[]): GlossaryLookup {
  const terms = activeTerms(senses)
  const index = buildIndex(terms)
  return {
    terms,
    findTerms: (units) =>
      units.flatMap((unit) =>
        findOccurrences(index, unit.text)
          .filter(({ start }, i, all) => all[i - 1]?.start !== start)
          .map(({ spelling, start, end }) => ({
            unit_id: unit.id,
            start,
            end,
            surface: spelling.term.surface,
            avoided: spelling.avoided,
          })),
      ),
    resolveAvoided(name) {
      const key = keyOf(name)
      const [only, another] = index.spellingsOf(key) ?? []
      return only?.avoided && !another && keyOf(only.written) === key ? only.term.surface : null
    },
  }
}
