import { lookUpParty } from '../../../../../shared/contracts/party'
import { digestOf } from '../../../../encoding/digest'
import type { ExtractorModule } from '../../../../engine/contracts/modules'
import { catalogIdentity, effectiveCatalog, spellCatalogSlot } from '../../catalog'
import { boundParty, partySlot } from '../../party'
import { artifactOf } from './artifact'
import { askingExtractor } from './asking'
import { fixedParts, promptHash, replySchema } from './prompt'

export const modelExtractor: ExtractorModule = {
  key: 'dnd/spells',
  artifact: 'dnd/spell-list',
  usesModel: true,
  slots: { party: partySlot, spell_catalog: spellCatalogSlot },
  async build({ references }) {
    const catalog = effectiveCatalog(references)
    const party = await boundParty(references)
    const partyLookup = lookUpParty(party)
    const spellNames = JSON.stringify({ spell_names: catalog.names() })
    return askingExtractor({
      prefix: fixedParts(spellNames, party),
      schema: replySchema,
      promptHash: promptHash(),
      metadata: { prompt_input_digest: digestOf(spellNames), ...catalogIdentity(catalog) },
      artifactOf: (reply, { units }) => artifactOf(reply, units, partyLookup),
    })
  },
}
