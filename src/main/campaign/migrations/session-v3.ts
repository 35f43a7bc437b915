import * as z from 'zod'
import { storedShape } from '../../storage/stored-format'

const sessionV2 = z.looseObject({ runs: z.array(z.looseObject({ extractor: z.string() })) })

/** Each run names the kind of record that it looked for. */
export function sessionV2ToV3(content: unknown, fileName: string): unknown {
  const session = storedShape(sessionV2, content, fileName)
  const runs = session.runs.map((run) => ({
    ...run,
    kind: run.extractor === 'dnd/moments' ? 'moment' : 'cast',
  }))
  return { ...session, runs }
}
