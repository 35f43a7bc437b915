import type { InputOf, OutputOf } from '../../shared/ipc'
import { enqueue, queue } from './jobs'

/** Answers once all have ended. One that fails is left out, and shows among the jobs. */
export async function rerunSessions({ ids }: InputOf<'sessions.rerun'>): Promise<OutputOf<'sessions.rerun'>> {
  const outcomes = await Promise.all(
    ids.map(async (id) =>
      queue.outcomeOf(await enqueue('Reading again', { kind: 'rerun', id, onlyIfStale: false })),
    ),
  )
  return outcomes.flatMap((outcome) => outcome?.rerun ?? [])
}
