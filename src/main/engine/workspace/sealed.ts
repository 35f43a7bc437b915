import * as z from 'zod'
import { digestOf } from '../../encoding/digest'
import { readRecord } from './records'
import { WORKSPACE_VERSION } from '../prepare/workspace-settings'

// Each record carries its own digest, so it can be checked even if its stage never finished.
const sealedSchema = z.object({ digest: z.string(), content: z.unknown() })

/** The digest covers the owner too, so a record that was moved or copied to another place is damaged. */
export function seal(
  owner: string,
  content: unknown,
): z.infer<typeof sealedSchema> & { schema_version: string } {
  return {
    schema_version: WORKSPACE_VERSION,
    digest: digestOf(`${owner} ${JSON.stringify(content)}`),
    content,
  }
}

export async function readSealed<T extends object>(
  path: string,
  owner: string,
  schema: z.ZodType<T>,
): Promise<T | 'absent' | 'damaged'> {
  const record = await readRecord(path, WORKSPACE_VERSION, sealedSchema)
  if (!record.ok) return record.fault === 'absent' ? 'absent' : 'damaged'
  const { digest, content } = record.value
  return (digest === seal(owner, content).digest && schema.safeParse(content).data) || 'damaged'
}
