import { NotariusError } from '../../../../shared/contracts/errors'
import {
  factsFileSchema,
  type HomebrewFacts,
  type NamedFacts,
} from '../../../../shared/contracts/homebrew-facts'
import { limits } from '../../../../shared/contracts/limits'
import { compareText, nameKey } from '../../../../shared/text/names'
import { digestOfValue } from '../../../encoding/digest'
import { parseJson } from '../../../encoding/json'
import { checkShape, describeProblem, listProblems } from '../../../encoding/problems'
import type { ReferenceSet, ReferenceSlot } from '../../../engine/contracts/references'
import type { EffectiveCatalog } from './compose'

/** Only the offline extractor has this slot, so that no fact can reach a prompt. */
export const spellFactsSlot: ReferenceSlot = {
  mediaTypes: ['application/json'],
  maxBytes: limits.referenceBytes,
}

export function parseHomebrewFacts(text: string, fileName: string): NamedFacts[] {
  if (Number(/"notarius\.spell-facts\.v(\d+)"/.exec(text)?.[1]) > 1) {
    throw new NotariusError(
      'newer_version',
      `${fileName} is from a newer Notarius. Update Notarius to open it.`,
    )
  }
  const checked = checkShape(factsFileSchema, parseJson(text, fileName))
  if (checked.ok) return checked.value.spells
  throw new NotariusError(
    'bad_reference',
    listProblems(checked.problems, (problem) => describeProblem(fileName, problem)),
  )
}

export function boundHomebrewFacts({ spell_facts = [] }: ReferenceSet): NamedFacts[] {
  return spell_facts.flatMap(({ bytes, name }) => parseHomebrewFacts(new TextDecoder().decode(bytes), name))
}

/**
 * By each spell's name of today. An entry under an alias is from before a rename, so it counts unless the spell
 * has an entry of its own or is a published one.
 */
export function factsBySpell(
  catalog: EffectiveCatalog,
  entries: readonly NamedFacts[],
): Map<string, HomebrewFacts> {
  const bySpell = new Map<string, HomebrewFacts>()
  for (const { name, ...facts } of entries) {
    const spell = catalog.lookup(name)
    if (spell === null) continue
    if (nameKey(spell) === nameKey(name) || !(bySpell.has(spell) || catalog.isPublished(spell)))
      bySpell.set(spell, facts)
  }
  return bySpell
}

/** The same names and digest, with the table's own facts laid over the published ones. */
export function withHomebrewFacts(
  catalog: EffectiveCatalog,
  entries: readonly NamedFacts[],
): EffectiveCatalog {
  const bySpell = factsBySpell(catalog, entries)
  if (bySpell.size === 0) return catalog
  return Object.freeze<EffectiveCatalog>({
    ...catalog,
    digestWithFacts: digestOfValue([catalog.digest, [...bySpell].sort(([a], [b]) => compareText(a, b))]),
    facts(name, rules) {
      const [published, own] = [catalog.facts(name, rules), bySpell.get(catalog.lookup(name) ?? name)]
      return own ? { ...published, ...own } : published
    },
  })
}
