import { limits } from '../../../shared/contracts/limits'
import { emptyParty, type Party, PARTY_VERSION, partySchema } from '../../../shared/contracts/party'
import { decodeText } from '../../encoding/text'
import type { ReferenceSet, ReferenceSlot } from '../../engine/contracts/references'

export const partySlot: ReferenceSlot = {
  mediaTypes: ['application/yaml', 'application/json'],
  maxBytes: limits.referenceBytes,
}

export async function boundParty(references: ReferenceSet): Promise<Party> {
  const [file] = references.party ?? []
  if (!file) return emptyParty
  const { parseYaml } = await import('../../encoding/yaml')
  return parseYaml(await decodeText(file.bytes), file.name, partySchema, PARTY_VERSION).value
}
