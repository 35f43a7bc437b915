import type * as z from 'zod'
import { limits } from '../../../shared/contracts/limits'
import { parseJson } from '../../encoding/json'
import { readLimited, unlessMissing } from '../../storage/read'

export type RecordFault = 'absent' | 'unreadable' | 'malformed' | 'other_schema'

/** Reads a file that can be made again. Whatever is wrong with it is a reason to do so, never an error. */
export async function readRecord<T>(
  path: string,
  version: string,
  schema: z.ZodType<T>,
): Promise<{ ok: true; value: T } | { ok: false; fault: RecordFault }> {
  let fault: RecordFault = 'unreadable'
  try {
    const bytes = await unlessMissing(readLimited(path, limits.transcriptBytes, 'a stored record'))
    if (!bytes) return { ok: false, fault: 'absent' }
    fault = 'malformed'
    const content = parseJson(bytes.toString(), path) as { schema_version?: unknown }
    if (typeof content.schema_version === 'string' && content.schema_version !== version)
      fault = 'other_schema'
    else if (content.schema_version === version) return { ok: true, value: schema.parse(content) }
    return { ok: false, fault }
  } catch {
    return { ok: false, fault }
  }
}
