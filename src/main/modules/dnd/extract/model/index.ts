import { lookUpParty } from '../../../../../shared/party'
import { digestOf, digestOfValue } from '../../../../encoding/digest'
import type { ModelRequest } from '../../../../engine/contracts/model'
import type { Chunk, ExtractorModule } from '../../../../engine/contracts/modules'
import { catalogIdentity, effectiveCatalog, spellCatalogSlot } from '../../catalog'
import { boundParty, partySlot } from '../../party'
import { artifactOf } from './artifact'
import { fixedParts, promptHash, replySchema } from './prompt'
import { transcriptPart } from './transcript-part'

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
    const prefix = fixedParts(spellNames, party)
    const request = (chunk: Chunk): ModelRequest => ({
      parts: [...prefix, transcriptPart(chunk.units)],
      schema: replySchema,
    })
    return {
      metadata: {
        prompt_hash: promptHash(),
        schema_hash: digestOfValue(replySchema),
        prompt_input_digest: digestOf(spellNames),
        ...catalogIdentity(catalog),
      },
      request,
      async extract({ chunk, model }) {
        if (!model) throw new Error('dnd/spells was run without a model.')
        const reply = await model.complete(request(chunk))
        return reply.kind === 'json'
          ? { kind: 'candidate', artifact: artifactOf(reply.value, chunk.units, partyLookup) }
          : { kind: 'failed', reasonCode: reply.reasonCode, message: reply.message }
      },
    }
  },
}
