import { omit } from 'es-toolkit'
import * as z from 'zod'
import { storedShape } from '../../storage/stored-format'
import { NEW_JOB } from '../paid-jobs'

const sessionV2 = z.looseObject({
  runs: z.array(z.looseObject({ extractor: z.string() })),
  unfinished: z.looseObject({ profile: z.string().nullable(), find: z.string().optional() }).nullable(),
})

/** Each run names the kind of record that it looked for, and a model's unfinished run becomes a job of its kind. */
export function sessionV2ToV3(content: unknown, fileName: string): unknown {
  const { unfinished, ...session } = storedShape(sessionV2, content, fileName)
  const runs = session.runs.map((run) => ({
    ...run,
    kind: run.extractor === 'dnd/moments' ? 'moment' : 'cast',
  }))
  if (!unfinished || unfinished.profile === null) return { ...session, runs }
  return {
    ...session,
    runs,
    jobs: {
      [unfinished.find ? 'moment' : 'cast']: { ...NEW_JOB, choice: omit(unfinished, ['keep_answers']) },
    },
  }
}
