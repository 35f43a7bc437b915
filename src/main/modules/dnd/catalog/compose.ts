import { compareText, nameKey } from '../../../../shared/text/names'
import { type OverlayCatalog, RULESET } from '../../../../shared/contracts/overlay'
import { digestOfValue } from '../../../encoding/digest'
import type { Checked, Problem } from '../../../encoding/problems'
import { factsLookup, type Rules, type SpellFacts } from './facts'
import { SRD_CATALOG_ID, srdSpells } from './srd'

interface CatalogSpell {
  name: string
  aliases: string[]
  /** The catalogs that list it, the SRD first. */
  catalogIds: string[]
}

/** The SRD with an overlay. It can't be changed: every list that it gives is a sorted copy. */
export interface EffectiveCatalog {
  readonly ruleset: string
  readonly baseId: string
  readonly digest: string
  /** Changes with homebrew's facts too. Without any, it is `digest`. */
  readonly digestWithFacts: string
  overlayIds(): string[]
  names(): string[]
  entries(): CatalogSpell[]
  /** The canonical name for a name or an alias. */
  lookup(name: string): string | null
  /** By name or alias, under the 2014 rules unless told. Null for homebrew of which nothing is known. */
  facts(name: string, rules?: Rules): SpellFacts | null
  /** Whether an official book has the spell, even one that this catalog lacks. */
  isPublished(name: string): boolean
}

interface Spell {
  name: string
  aliasesByKey: Map<string, string>
  catalogIds: Set<string>
}

/** Problems' paths are those of the overlay file. */
export function composeCatalog(overlays: readonly OverlayCatalog[]): Checked<EffectiveCatalog> {
  const byKey = new Map<string, Spell>()
  for (const { name, aliases } of srdSpells) {
    const spell = newSpell(name, SRD_CATALOG_ID)
    byKey.set(nameKey(name), spell)
    for (const alias of aliases) addAlias(byKey, spell, alias)
  }

  const problems: Problem[] = []
  const sorted = [...overlays.entries()].sort(([, a], [, b]) => compareText(a.id, b.id))
  const ids = new Set<string>()
  for (const [c, { id, spells }] of sorted) {
    if (ids.has(id)) {
      problems.push({
        path: ['catalogs', c, 'id'],
        message: `another catalog has the id "${id}". Rename one.`,
      })
    }
    ids.add(id)
    for (const [s, { name, aliases = [] }] of spells.entries()) {
      const path = ['catalogs', c, 'spells', s]
      const spell = byKey.get(nameKey(name)) ?? newSpell(name, id)
      if (spell.name !== name) {
        problems.push({ path: [...path, 'name'], message: nameCollision(name, spell) })
        continue
      }
      byKey.set(nameKey(name), spell)
      spell.catalogIds.add(id)
      for (const [a, alias] of aliases.entries()) {
        const owner = addAlias(byKey, spell, alias)
        if (owner !== spell) {
          problems.push({ path: [...path, 'aliases', a], message: aliasCollision(alias, spell, owner) })
        }
      }
    }
  }
  if (problems.length > 0) return { ok: false, problems }
  return {
    ok: true,
    value: seal(
      byKey,
      sorted.map(([, catalog]) => catalog),
    ),
  }
}

function newSpell(name: string, catalogId: string): Spell {
  return { name, aliasesByKey: new Map(), catalogIds: new Set([catalogId]) }
}

/** Gives the spell that the alias belongs to, which on a collision is another one. */
function addAlias(byKey: Map<string, Spell>, spell: Spell, alias: string): Spell {
  const key = nameKey(alias)
  const owner = byKey.get(key) ?? spell
  if (owner !== spell || key === nameKey(spell.name)) return owner
  byKey.set(key, spell)
  // Of two spellings of one alias, the one that sorts first is kept, so the file's order doesn't matter.
  const known = spell.aliasesByKey.get(key)
  if (known === undefined || alias < known) spell.aliasesByKey.set(key, alias)
  return spell
}

function nameCollision(name: string, owner: Spell): string {
  return nameKey(owner.name) === nameKey(name)
    ? `"${name}" is already spelled "${owner.name}". Use one spelling for both.`
    : `"${name}" is already an alias of ${owner.name}, so it can't be a spell of its own. Remove one of them.`
}

function aliasCollision(alias: string, spell: Spell, owner: Spell): string {
  const role = nameKey(owner.name) === nameKey(alias) ? 'the name' : 'an alias'
  return `"${alias}" is already ${role} of ${owner.name}, so it can't be an alias of ${spell.name}. Remove it from one of them.`
}

function seal(byKey: Map<string, Spell>, overlays: readonly OverlayCatalog[]): EffectiveCatalog {
  const spells = [...new Set(byKey.values())].sort((a, b) => compareText(a.name, b.name))
  const entries = (): CatalogSpell[] =>
    spells.map(({ name, aliasesByKey, catalogIds }) => ({
      name,
      aliases: [...aliasesByKey.values()].sort(compareText),
      catalogIds: [...catalogIds],
    }))
  const overlayIds = overlays.map(({ id }) => id)
  const lookup = (name: string): string | null => byKey.get(nameKey(name))?.name ?? null
  const factsOf = factsLookup()
  const digest = digestOfValue([
    SRD_CATALOG_ID,
    RULESET,
    overlays.map(({ id, source }) => [
      id,
      source.title,
      source.version ?? '',
      source.url ?? '',
      source.license ?? '',
    ]),
    // One string, as canonical JSON is slow on hundreds of small arrays and arrays have no key order.
    JSON.stringify(entries().map(({ name, aliases }) => [name, aliases])),
  ])
  return Object.freeze({
    ruleset: RULESET,
    baseId: SRD_CATALOG_ID,
    digest,
    digestWithFacts: digest,
    overlayIds: () => [...overlayIds],
    names: () => spells.map(({ name }) => name),
    entries,
    lookup,
    facts: (name: string, rules: Rules = '2014') => factsOf(lookup(name) ?? name, rules),
    isPublished: (name: string) => factsOf(lookup(name) ?? name, '2014') !== null,
  })
}
