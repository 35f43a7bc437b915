import { maxBy } from 'es-toolkit'
import { sumUsage, type Usage } from '../../../shared/contracts/model'
import type { FailedAttempt } from '../../../shared/contracts/run'
import type { Source } from '../../../shared/contracts/source'
import type { Chunk } from '../contracts/modules'
import type { Lane } from '../prepare'
import type { ChunkOutcome } from '../workspace/outcome'
import { millisecondsSince, type Run } from './context'
import { invoke } from './invoke'
import { firstObjection } from './validate'

interface ChunkTask {
  run: Run
  source: Source
  lane: Lane
  chunk: Chunk
  /** Filled as replies come. */
  usages: Usage[]
}

type Attempted = Omit<ChunkOutcome, 'usage' | 'duration_ms'>

/** A chunk that is asked in pieces is accepted only when all of them are. */
export async function extractChunk(task: ChunkTask, pieces?: readonly Chunk[]): Promise<ChunkOutcome> {
  const start = performance.now()
  const attempted = pieces ? await attemptPieces(task, pieces) : await attemptUntilAccepted(task, task.chunk)
  return { ...attempted, usage: sumUsage(task.usages), duration_ms: millisecondsSince(start) }
}

/** The suggestions that a checkpoint left out. Only an offline lane is asked for them. */
export async function suggestAgain(
  run: Run,
  source: Source,
  lane: Lane,
  chunk: Chunk,
): Promise<ChunkOutcome['suggestions']> {
  return (await extractChunk({ run, source, lane, chunk, usages: [] })).suggestions
}

async function attemptPieces(task: ChunkTask, pieces: readonly Chunk[]): Promise<Attempted> {
  const results = await Promise.all(
    pieces.map(async (piece, i) => ({ piece, ...(await attemptUntilAccepted(task, piece, i + 1)) })),
  )
  const rejected = results.find(({ status }) => status === 'rejected')
  const { attempts = 1, failures = [] } = rejected ?? maxBy(results, (result) => result.attempts) ?? {}
  if (rejected)
    return {
      status: 'rejected',
      artifact: rejected.artifact,
      suggestions: [],
      warnings: [],
      attempts,
      failures,
    }
  return {
    status: 'accepted',
    artifact: task.lane.merge.built(
      results.map(({ piece, artifact }, i) => ({ chunk: { ...piece, index: i + 1 }, artifact })),
    ),
    suggestions: results.flatMap(({ suggestions }) => suggestions),
    warnings: results.flatMap(({ warnings }) => warnings),
    attempts,
    failures,
  }
}

/** Every attempt is the same request: a model is told nothing of why the last one failed. */
async function attemptUntilAccepted(
  { run, source, lane: { id: lane, extract: stage }, chunk: whole, usages }: ChunkTask,
  chunk: Chunk,
  piece?: number,
): Promise<Attempted> {
  const failures: FailedAttempt[] = []
  let candidate: unknown = null
  for (let attempt = 1; ; attempt++) {
    const invocation = { stage, lane, chunk: chunk.index, piece, attempt, units: whole.units }
    const invoked = await invoke(run, invocation, usages, async (model) => {
      const extraction = await stage.built.extract({ source, chunk, model, signal: run.signal })
      const failure =
        extraction.kind === 'failed'
          ? { validator: null, reason_code: extraction.reasonCode, message: extraction.message }
          : firstObjection(stage, extraction.artifact, { source, chunk })
      return { outcome: failure?.reason_code ?? 'accepted', value: { extraction, failure } }
    })
    const { extraction, failure } = invoked.value
    if (extraction.kind === 'candidate') candidate = extraction.artifact ?? null
    if (failure) failures.push(failure)
    if (failure && attempt <= stage.retries) {
      if (run.halted) throw new Error('The run has failed elsewhere.')
      run.emit({
        kind: 'retrying',
        lane,
        chunk: chunk.index,
        attempt: attempt + 1,
        reason_code: failure.reason_code,
      })
      continue
    }
    const accepted = !failure && extraction.kind === 'candidate' ? extraction : null
    if (accepted) for (const warning of invoked.warnings) run.warnOnce(warning)
    return {
      status: accepted ? 'accepted' : 'rejected',
      artifact: candidate,
      suggestions: (accepted?.suggestions ?? []).map((suggestion) => ({ ...suggestion })),
      warnings: accepted?.warnings ?? [],
      attempts: attempt,
      failures,
    }
  }
}
