import type { HomebrewFacts } from './homebrew-facts'
import type { Overlay, OverlaySpell } from './overlay'
import { nameKey } from '../text/names'

/** Its facts are saved beside the overlay, and never in it. */
export type DraftSpell = OverlaySpell & { facts?: HomebrewFacts }

/** An overlay as the editor holds it: the right shape to show, but perhaps against the rules. */
export interface DraftCatalog {
  id: string
  ruleset?: string
  source: { title: string }
  spells: DraftSpell[]
}

export interface OverlayDraft {
  catalogs: DraftCatalog[]
}

const version: Overlay['schema_version'] = 'notarius.dnd.spell-catalog-overlay.v1'
const ruleset: Overlay['catalogs'][number]['ruleset'] = 'dnd-5e-2014'

export const OWN_CATALOG_ID = 'campaign'

/** A published book's catalog, as opposed to one of the table's own. */
export const isBook = ({ id }: DraftCatalog): boolean => id.startsWith('book.')

export function draftText(draft: OverlayDraft = { catalogs: [] }): string {
  return `${JSON.stringify({ schema_version: version, ...draft }, null, 2)}\n`
}

/** Null for text that only the raw view can show. Keys that the editor doesn't know are kept. */
export function parseDraft(text: string): OverlayDraft | null {
  const isText = (value: unknown): boolean => typeof value === 'string'
  try {
    const draft = JSON.parse(text) as OverlayDraft
    const fits = draft.catalogs.every(
      ({ id, source, spells }) =>
        isText(id) &&
        isText(source.title) &&
        spells.every(({ name, aliases = [] }) => isText(name) && aliases.every(isText)),
    )
    return fits ? draft : null
  } catch {
    return null
  }
}

export function newCatalog(id: string, title: string): DraftCatalog {
  return { id, ruleset, source: { title }, spells: [] }
}

/** A spell that the catalog has already gains the aliases, and the facts that it lacks. */
export function withSpells(
  draft: OverlayDraft,
  spells: readonly DraftSpell[],
  id: string = OWN_CATALOG_ID,
): OverlayDraft {
  const existing = draft.catalogs.find((catalog) => catalog.id === id)
  const target = existing ?? newCatalog(id, 'Campaign spells')
  const all = [...target.spells]
  const places = new Map(all.map(({ name }, i) => [nameKey(name), i]))
  for (const { name, aliases = [], facts } of spells) {
    const at = places.get(nameKey(name)) ?? all.length
    const merged = [...new Set([...(all[at]?.aliases ?? []), ...aliases])]
    all[at] = {
      name,
      ...all[at],
      ...(merged.length > 0 && { aliases: merged }),
      ...(facts && { facts: { ...facts, ...all[at]?.facts } }),
    }
    places.set(nameKey(name), at)
  }
  const filled = { ...target, spells: all }
  return {
    ...draft,
    catalogs: existing
      ? draft.catalogs.map((c) => (c === existing ? filled : c))
      : [...draft.catalogs, filled],
  }
}
