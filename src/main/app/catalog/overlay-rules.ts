import { messageOf } from '../../../shared/contracts/errors'
import type { NamedFacts } from '../../../shared/contracts/homebrew-facts'
import { inMebibytes, limits } from '../../../shared/contracts/limits'
import { draftText, parseDraft } from '../../../shared/contracts/overlay-draft'
import { parseJson } from '../../encoding/json'
import type { Checked } from '../../encoding/problems'
import { baseCatalog, type EffectiveCatalog } from '../../modules/dnd/catalog'
import { withHomebrewFacts } from '../../modules/dnd/catalog/homebrew-facts'
import { checkOverlay } from '../../modules/dnd/catalog/overlay'
import { partFacts } from './draft-facts'

export interface Saveable {
  /** Null when no catalog has a spell, since an overlay can't be empty. */
  overlayText: string | null
  facts: NamedFacts[]
  catalog: EffectiveCatalog
  titles: Map<string, string>
  hasEmptyCatalogs: boolean
}

/** The engine's own rules, on a draft. A catalog with no spell yet is no fault: it just isn't saved. */
export function checkDraft(text: string): Checked<Saveable> {
  let value: unknown
  try {
    value = parseJson(text, 'The JSON')
  } catch (error) {
    return { ok: false, problems: [{ path: [], message: messageOf(error) }] }
  }
  const whole = parseDraft(text)
  const parted = whole && partFacts(whole)
  if (parted?.ok === false) return parted
  const { overlay: draft, facts = [] } = parted?.value ?? {}
  const filled = [...(draft?.catalogs.entries() ?? [])].filter(([, { spells }]) => spells.length > 0)
  const hasEmptyCatalogs = filled.length < (draft?.catalogs.length ?? 0)
  if (draft && filled.length === 0) {
    return {
      ok: true,
      value: { overlayText: null, facts, catalog: baseCatalog(), titles: new Map(), hasEmptyCatalogs },
    }
  }

  const checked = checkOverlay(draft ? { ...draft, catalogs: filled.map(([, catalog]) => catalog) } : value)
  if (!checked.ok) {
    const inDraft = (key: string | number, depth: number): string | number =>
      depth === 1 && typeof key === 'number' ? (filled[key]?.[0] ?? key) : key
    return {
      ok: false,
      problems: checked.problems.map((problem) => ({ ...problem, path: problem.path.map(inDraft) })),
    }
  }
  const { overlay, catalog } = checked.value
  const overlayText = hasEmptyCatalogs || facts.length > 0 ? draftText(overlay) : text
  if (Buffer.byteLength(overlayText) > limits.overlayBytes) {
    const message = `It is too large: the limit for an overlay is ${inMebibytes(limits.overlayBytes)}.`
    return { ok: false, problems: [{ path: [], message }] }
  }
  const titles = new Map(overlay.catalogs.map(({ id, source }) => [id, source.title]))
  return {
    ok: true,
    value: { overlayText, facts, catalog: withHomebrewFacts(catalog, facts), titles, hasEmptyCatalogs },
  }
}
