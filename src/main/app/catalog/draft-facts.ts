import { partition } from 'es-toolkit'
import { homebrewFactsSchema, type NamedFacts } from '../../../shared/contracts/homebrew-facts'
import {
  type DraftSpell,
  type OverlayDraft,
  draftText,
  isBook,
  parseDraft,
} from '../../../shared/contracts/overlay-draft'
import { type Checked, checkShape, type Problem } from '../../encoding/problems'
import { factsBySpell } from '../../modules/dnd/catalog/homebrew-facts'
import { checkOverlay } from '../../modules/dnd/catalog/overlay'

// A draft holds each spell's facts on the spell, so that they follow it through a rename, a removal and Undo.
// They are joined to the overlay when it is opened, and parted from it when it is saved.

function mapSpells(draft: OverlayDraft, change: (spell: DraftSpell) => DraftSpell): OverlayDraft {
  return {
    ...draft,
    catalogs: draft.catalogs.map((catalog) => ({ ...catalog, spells: catalog.spells.map(change) })),
  }
}

interface JoinedFacts {
  text: string
  /** The entries that name no spell of the overlay, which may come back. Saving keeps them. */
  unplaced: NamedFacts[]
}

/** An overlay with no facts keeps its text as it is. */
export function joinFacts(overlayText: string, entries: NamedFacts[]): JoinedFacts {
  const draft = entries.length > 0 ? parseDraft(overlayText) : null
  const checked = draft && checkOverlay(draft)
  if (!draft || !checked?.ok) return { text: overlayText, unplaced: entries }
  const { catalog } = checked.value
  const waiting = factsBySpell(catalog, entries)
  // Where several catalogs list a spell, one of the table's own holds its facts, since only those are shown.
  const holders = new Map(
    partition(draft.catalogs, isBook)
      .flat()
      .flatMap(({ spells }) => spells.map((spell) => [spell.name, spell])),
  )
  const placed = new Set<string | null>()
  const joined = mapSpells(draft, (spell) => {
    const facts = waiting.get(spell.name)
    if (!facts || holders.get(spell.name) !== spell) return spell
    placed.add(spell.name)
    return { ...spell, facts }
  })
  return {
    text: placed.size > 0 ? draftText(joined) : overlayText,
    unplaced: entries.filter(({ name }) => !placed.has(catalog.lookup(name))),
  }
}

/** `overlay` is the draft itself where no spell has facts. */
export function partFacts(draft: OverlayDraft): Checked<{ overlay: OverlayDraft; facts: NamedFacts[] }> {
  const byName = new Map<string, NamedFacts>()
  const problems: Problem[] = []
  for (const [c, { spells }] of draft.catalogs.entries()) {
    for (const [s, { name, facts }] of spells.entries()) {
      if (facts === undefined) continue
      const checked = checkShape(homebrewFactsSchema, facts)
      const place = ['catalogs', c, 'spells', s, 'facts']
      if (checked.ok) byName.set(name, { name, ...byName.get(name), ...checked.value })
      else problems.push(...checked.problems.map((each) => ({ ...each, path: [...place, ...each.path] })))
    }
  }
  if (problems.length > 0) return { ok: false, problems }
  const overlay = byName.size > 0 ? mapSpells(draft, ({ facts: _, ...spell }) => spell) : draft
  return { ok: true, value: { overlay, facts: [...byName.values()] } }
}
