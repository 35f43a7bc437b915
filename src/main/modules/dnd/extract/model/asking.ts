import type { PromptPart } from '../../../../../shared/contracts/model'
import { digestOfValue } from '../../../../encoding/digest'
import type { ModelRequest } from '../../../../engine/contracts/model'
import type { Chunk, Extractor } from '../../../../engine/contracts/modules'
import { transcriptPart } from './transcript-part'

interface ChunkQuestion {
  /** What every request of a run begins with. The chunk's lines follow it. */
  prefix: PromptPart[]
  schema: ModelRequest['schema']
  promptHash: string
  metadata?: Record<string, unknown>
  /** Makes a candidate of a reply, for the lane's validators to judge. */
  artifactOf(reply: unknown, chunk: Chunk): unknown
}

/** An extractor that puts one question to a model about each chunk. */
export function askingExtractor(question: ChunkQuestion): Extractor {
  const { prefix, schema, promptHash, metadata } = question
  const request = (chunk: Chunk): ModelRequest => ({
    parts: [...prefix, transcriptPart(chunk.units)],
    schema,
  })
  return {
    metadata: { prompt_hash: promptHash, schema_hash: digestOfValue(schema), ...metadata },
    request,
    async extract({ chunk, model }) {
      if (!model) throw new Error(`${schema.name} was asked for without a model.`)
      const reply = await model.complete(request(chunk))
      return reply.kind === 'json'
        ? { kind: 'candidate', artifact: question.artifactOf(reply.value, chunk) }
        : { kind: 'failed', reasonCode: reply.reasonCode, message: reply.message }
    },
  }
}
