import * as z from 'zod'
import { MOMENT_EXTRACTOR, MOMENT_KINDS, MOMENT_LIST_VERSION } from '../../../../shared/contracts/moment-list'
import { unitRangeSchema } from '../../../../shared/contracts/source'
import { digestOfValue } from '../../../encoding/digest'
import type { ModelRequest } from '../../../engine/contracts/model'
import type { ExtractorModule } from '../../../engine/contracts/modules'
import { askingExtractor } from '../extract/model/asking'
import { closedObject, sourceRefsProperty } from '../extract/model/closed-object'
import partyHeading from '../extract/model/party.txt?raw'
import { partyParts } from '../extract/model/prompt'
import { TRANSCRIPT_HEADING } from '../extract/model/transcript-part'
import { boundParty, partySlot } from '../party'
import instructions from './instructions.txt?raw'

const replySchema: ModelRequest['schema'] = {
  name: 'dnd_moments_llm_v1',
  json: closedObject({
    moments: {
      type: 'array',
      items: closedObject({
        kind: { type: 'string', enum: MOMENT_KINDS },
        name: { type: 'string' },
        text: { type: 'string' },
        source_refs: sourceRefsProperty,
      }),
    },
  }),
}

export const momentExtractor: ExtractorModule = {
  key: MOMENT_EXTRACTOR,
  artifact: 'dnd/moment-list',
  usesModel: true,
  slots: { party: partySlot },
  build: async ({ references }) =>
    askingExtractor({
      prefix: [
        { label: 'Instructions', role: 'system', text: instructions },
        ...partyParts(await boundParty(references)),
      ],
      schema: replySchema,
      promptHash: digestOfValue([instructions, partyHeading, TRANSCRIPT_HEADING]),
      artifactOf,
    }),
}

const listSchema = z.object({ moments: z.array(z.unknown()) })
// A server that doesn't enforce the schema may capitalise a kind, or give null for an empty text.
const words = z
  .string()
  .trim()
  .nullable()
  .transform((given) => given ?? '')
const itemSchema = z.object({
  kind: z.string().trim().toLowerCase(),
  name: words,
  text: words,
  source_refs: z.array(unitRangeSchema),
})

/** Tidies what it recognises and passes on the rest as it is, for the validators to reject. */
function artifactOf(reply: unknown): unknown {
  const items = listSchema.safeParse(reply).data?.moments
  if (!items) return reply
  return {
    schema_version: MOMENT_LIST_VERSION,
    moments: items.map((item) => itemSchema.safeParse(item).data ?? item),
  }
}
