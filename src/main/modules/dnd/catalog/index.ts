import { NotariusError } from '../../../../shared/contracts/errors'
import { limits } from '../../../../shared/contracts/limits'
import type { ReferenceSet, ReferenceSlot } from '../../../engine/contracts/references'
import { composeCatalog, type EffectiveCatalog } from './compose'
import { readOverlay } from './overlay'

export { isClassFeature, type Rules, rulesOption, type SpellFacts } from './facts'
export type { EffectiveCatalog }

export const spellCatalogSlot: ReferenceSlot = {
  mediaTypes: ['application/json'],
  maxBytes: limits.overlayBytes,
}

export function baseCatalog(): EffectiveCatalog {
  const composed = composeCatalog([])
  if (!composed.ok) throw new Error('The embedded SRD catalog collides with itself.')
  return composed.value
}

/** The one way from references to a catalog, so that extractors and validators can't drift apart. */
export function effectiveCatalog(references: ReferenceSet): EffectiveCatalog {
  const [overlay, ...others] = references.spell_catalog ?? []
  if (!overlay) return baseCatalog()
  if (others.length > 0) {
    throw new NotariusError('bad_reference', 'spell_catalog takes one file. Put the catalogs in one overlay.')
  }
  if (!spellCatalogSlot.mediaTypes.includes(overlay.mediaType)) {
    throw new NotariusError(
      'bad_reference',
      `${overlay.name}: spell_catalog takes application/json, not ${overlay.mediaType}.`,
    )
  }
  return readOverlay(overlay.bytes, overlay.name).catalog
}

/** The catalog's identity, as a run's manifest records it. */
export function catalogIdentity(catalog: EffectiveCatalog): Record<string, unknown> {
  return {
    catalog_digest: catalog.digest,
    base_catalog_id: catalog.baseId,
    overlay_ids: catalog.overlayIds(),
  }
}
