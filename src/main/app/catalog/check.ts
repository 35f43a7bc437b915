import { limits } from '../../../shared/contracts/limits'
import { readOverlay } from '../../modules/dnd/catalog/overlay'
import { readLimited } from '../../storage/read'

interface CatalogSummary {
  digest: string
  base_catalog_id: string
  overlay_ids: string[]
  spell_count: number
}

/** Describes the SRD with this overlay alone, or says what is wrong with the overlay. */
export async function checkCatalog(path: string): Promise<CatalogSummary> {
  const { catalog } = readOverlay(await readLimited(path, limits.overlayBytes, 'an overlay'), path)
  return {
    digest: catalog.digest,
    base_catalog_id: catalog.baseId,
    overlay_ids: catalog.overlayIds(),
    spell_count: catalog.names().length,
  }
}
