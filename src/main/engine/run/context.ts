import { randomBytes } from 'node:crypto'
import { setMaxListeners } from 'node:events'
import { join } from 'node:path'
import { throwIfCancelled } from '../../../shared/contracts/errors'
import type { GlossaryObservations } from '../../../shared/contracts/glossary'
import type { Usage } from '../../../shared/contracts/model'
import type { RunEvent } from '../../../shared/contracts/run'
import type { Warning } from '../../../shared/contracts/source'
import type { Account, ModelClient } from '../contracts/model'
import type { Pipeline } from '../prepare'
import { WorkspaceFolder } from '../workspace/folder'
import type { ParentRun } from '../workspace/parent-run'
import type { ReuseOptions } from '../workspace/reuse'

export interface RunOptions extends ReuseOptions {
  /** Asks only for the chunks that have no recorded outcome. */
  resume?: boolean
  /** Drops the outcomes recorded for this same work, so that resuming it later brings none of them back. */
  afresh?: boolean
  /** An earlier run on this source. Only its rejected chunks are extracted, and the result is the whole of both. */
  retryRejected?: ParentRun
  /** Splits a chunk that exceeds the profile's stated context. Without this, such a chunk stops the run. */
  splitToFit?: boolean
  account?: Account
  signal?: AbortSignal
  onEvent?: (event: RunEvent) => void
  /** The engine's own warnings as they arise, which may be in time to cancel. The result has them too. */
  onWarning?: (warning: Warning) => void
}

type StageName = Extract<RunEvent, { kind: 'stage' }>['stage']

/** What one run has seen and spent so far. */
export class Run {
  readonly startedAt = new Date()
  readonly id = `${this.startedAt.toISOString().replace(/[-:]|\.\d+/g, '')}-${randomBytes(4).toString('hex')}`
  /** Aborted by the caller, or by the run's own first failure. */
  readonly signal: AbortSignal
  readonly diagnostics: WorkspaceFolder | null
  readonly debug: WorkspaceFolder | null
  /** The engine's own warnings, which quote nothing. */
  readonly warnings: Warning[] = []
  /** Warnings of readers and modules, which may quote the transcript. */
  readonly contentWarnings: Warning[] = []
  readonly spent: Usage[] = []
  /** The chunker's share of it. */
  readonly spentOnPlan: Usage[] = []
  readonly glossaryChecks = new Map<string, Promise<GlossaryObservations>>()
  readonly timings: Record<string, number> = {}
  planDecisions: object | null = null
  stage: StageName = 'source'
  halted = false
  /** Traces on their way to the disk, which no checkpoint should wait behind. */
  readonly pendingWrites: Promise<void>[] = []
  private readonly surveyed = new Set<ModelClient>()
  private readonly stopper = new AbortController()

  constructor(
    readonly pipeline: Pipeline,
    readonly options: RunOptions,
  ) {
    this.signal = AbortSignal.any([this.stopper.signal, ...(options.signal ? [options.signal] : [])])
    // Every waiting request listens to it.
    setMaxListeners(0, this.signal)
    const { diagnostics, debug } = pipeline.workspace
    this.diagnostics = diagnostics ? this.folder('diagnostics', join(diagnostics, this.id)) : null
    this.debug = debug ? this.folder('debug', join(debug, this.id)) : null
  }

  folder(feature: 'diagnostics' | 'debug' | 'checkpoint', path: string): WorkspaceFolder {
    const code = `${feature}_not_written`
    return new WorkspaceFolder(path, (cause) =>
      this.warnOnce({ code, message: `The run went on without some of its ${feature} files. ${cause}` }),
    )
  }

  /** Gives a warning only once, however many chunks have the same cause. */
  warnOnce({ code, message }: Warning): void {
    if (!this.warnings.some((warning) => warning.code === code)) this.warn(code, message)
  }

  warn(code: string, message: string, lane?: string): void {
    const warning = { code, message, ...(lane !== undefined && { lane }) }
    this.warnings.push(warning)
    this.options.onWarning?.(warning)
  }

  emit(event: RunEvent): void {
    this.options.onEvent?.(event)
  }

  /** Asks a model's server, once in a run and before any of the transcript is sent, what it will really do. */
  async survey(client: ModelClient): Promise<void> {
    if (this.surveyed.has(client)) return
    this.surveyed.add(client)
    const { remote_host } = await client.survey({
      load: true,
      signal: this.signal,
      onWait: (message) => this.emit({ kind: 'waiting', message }),
    })
    if (remote_host === null) return
    const { model, base_url } = client.profile
    this.warn(
      'model_remote',
      `"${model}" is a cloud model: ${new URL(base_url).host} passes the transcript on to ${remote_host}.`,
    )
  }

  /** After a failure no request is started. Those under way are already paid for, so they are awaited if they can be stored. */
  halt(): void {
    this.halted = true
    if (!this.pipeline.workspace.checkpoints) this.abort()
  }

  abort(): void {
    this.stopper.abort()
  }

  async during<T>(stage: StageName, work: () => T | Promise<T>): Promise<T> {
    throwIfCancelled(this.signal)
    this.stage = stage
    this.emit({ kind: 'stage', stage })
    const start = performance.now()
    try {
      return await work()
    } finally {
      this.timings[stage] = millisecondsSince(start)
    }
  }
}

export function millisecondsSince(start: number): number {
  return Math.round((performance.now() - start) * 10) / 10
}
