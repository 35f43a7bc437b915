import { nameKey } from '../../../../shared/text/names'
import {
  type Overlay,
  OVERLAY_VERSION,
  type OverlaySpell,
  RULESET,
} from '../../../../shared/contracts/overlay'
import { baseCatalog } from '../catalog'
import { publishedNames } from '../catalog/books'
import { type HomebrewFindings, tidyName } from './findings'

/** The spell that each name or alias already stands for, in the spelling that its catalog has. */
function knownSpells(): Map<string, string> {
  const known = new Map<string, string>()
  for (const { name, aliases } of [
    ...baseCatalog().entries(),
    ...publishedNames().map((name) => ({ name, aliases: [] })),
  ]) {
    for (const spelling of [name, ...aliases])
      if (!known.has(nameKey(spelling))) known.set(nameKey(spelling), name)
  }
  return known
}

/**
 * One catalog that composes with the SRD and the published books. A spell that is listed twice, or that they
 * have in another spelling, becomes one entry. An alias that belongs to another spell is reported and left out.
 */
export function toOverlay(files: readonly HomebrewFindings[]): Overlay | null {
  const owners = knownSpells()
  const aliasesByName = new Map<string, string[]>()
  // Names first, so that no alias takes the name of a spell further down.
  for (const { name } of files.flatMap(({ spells }) => spells)) {
    const owner = owners.get(nameKey(name)) ?? name
    owners.set(nameKey(name), owner)
    aliasesByName.set(owner, [])
  }
  for (const file of files) {
    for (const { name, aliases = [] } of file.spells) {
      const spell = owners.get(nameKey(name)) ?? name
      for (const alias of aliases) {
        const owner = owners.get(nameKey(alias))
        if (owner === undefined) {
          owners.set(nameKey(alias), spell)
          aliasesByName.get(spell)?.push(alias)
        } else if (owner !== spell) {
          file.report(name, `left out the alias "${alias}", which already stands for ${owner}.`)
        }
      }
    }
  }

  const spells = Array.from(aliasesByName, ([name, aliases]): OverlaySpell => ({
    name,
    ...(aliases.length > 0 && { aliases }),
  }))
  if (spells.length === 0) return null
  const titles = new Set(
    files
      .filter((file) => file.spells.length > 0)
      .map((file) => file.title ?? file.fileName.replace(/\.\w{1,5}$/, '')),
  )
  const title =
    (titles.size === 1 &&
      tidyName([...titles].join())
        .slice(0, 100)
        .trim()) ||
    'Homebrew'
  const slug =
    title
      .normalize('NFD')
      .toLowerCase()
      .replace(/\p{M}/gu, '')
      .match(/[a-z\d]+/g) ?? []
  const id = [...new Set(['homebrew', ...slug])].join('-')
  return { schema_version: OVERLAY_VERSION, catalogs: [{ id, ruleset: RULESET, source: { title }, spells }] }
}
