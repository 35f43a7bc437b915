import type { PreviewedRequest, PromptPreview } from '../../../shared/contracts/model'
import { cloudHostByName } from '../../../shared/contracts/model-presets'
import type { Source, UnitRange } from '../../../shared/contracts/source'
import { messagesOf, type ModelClient, type ModelRequest, type RequestBudget } from '../contracts/model'
import type { FitCheck, PlanDraft } from '../contracts/modules'
import { rangeOf } from '../plan/plan'
import type { Pipeline } from '../prepare'
import { chunkingOf, chunkingOfParent, fitCheckOf, planOf, storedPlan } from './chunking'
import type { RunOptions } from './context'
import { RequestFitter } from './fit'
import { pendingChunks, refuseResumeWithoutCheckpoints, refuseStrangeParent, workOf } from './work'

export type PreviewOptions = Omit<RunOptions, 'signal' | 'onEvent' | 'onWarning'>

/** `standIn` gives chunks in place of those that a model has yet to find. */
export async function previewRun(
  pipeline: Pipeline,
  source: Source,
  options: PreviewOptions,
  standIn: (fits: FitCheck) => Promise<PlanDraft>,
): Promise<PromptPreview> {
  refuseResumeWithoutCheckpoints(pipeline, options)
  const hosts = new Set<string>()
  const budgets: RequestBudget[] = []
  async function preview(
    client: ModelClient,
    request: ModelRequest,
    place: UnitRange & { lane: string | null; chunk: number },
  ): Promise<PreviewedRequest> {
    const budget = await client.budget(request)
    const { tokens, partTokens, fits } = budget
    const cloudHost = cloudHostByName(client.profile)
    hosts.add(new URL(client.profile.base_url).host)
    if (cloudHost) hosts.add(cloudHost)
    budgets.push(budget)
    const parts = request.parts.map((part, i) => ({ ...part, tokens: partTokens[i] ?? 0 }))
    return { ...place, messages: messagesOf(request.parts), tokens, parts, fits }
  }

  const chunkerRequests: PreviewedRequest[] = []
  let isStandIn = false
  async function draft(): Promise<PlanDraft> {
    const { model, built: chunker, retries } = pipeline.chunk
    const fits = fitCheckOf(pipeline, source)
    if (!model)
      return chunker.plan({
        source,
        signal: new AbortController().signal,
        model,
        retries,
        fits,
      })
    const windows = (await chunker.requests?.(source, model.client)) ?? []
    isStandIn = true
    for (const [i, window] of windows.entries()) {
      if (options.account?.isAnswered(model.client, window.request)) continue
      chunkerRequests.push(
        await preview(model.client, window.request, { lane: null, chunk: i + 1, ...rangeOf(window) }),
      )
    }
    return standIn(fits)
  }

  const { retryRejected: parent } = options
  if (parent) refuseStrangeParent(pipeline, source, parent)
  const lookup = parent ? null : await storedPlan(pipeline, source)
  const stored = lookup?.kind === 'hit' ? lookup.plan : null
  const chunking = parent
    ? chunkingOfParent(pipeline, source, parent)
    : chunkingOf(pipeline, source, stored ?? planOf(pipeline, source, await draft()), null, stored !== null)

  const requests: PreviewedRequest[] = []
  // What was answered on chunks like the stand-in's is of no use for the scenes that will be found.
  const work = await workOf(pipeline, source, chunking, { ...options, resume: options.resume && !isStandIn })
  for (const laneWork of work) {
    const { lane } = laneWork
    const { model, built: extractor } = lane.extract
    const fitter = RequestFitter.of(pipeline, lane)
    if (!model || !fitter || !extractor.request) continue
    for (const chunk of pendingChunks(laneWork)) {
      const isRefused = !options.splitToFit && (await fitter.excess(chunk))?.isStated
      for (const piece of isRefused ? [chunk] : await fitter.piecesOf(chunk)) {
        const place = { lane: lane.id, chunk: chunk.index, ...rangeOf(piece) }
        requests.push(await preview(model.client, extractor.request(piece), place))
      }
    }
  }
  const total = (field: 'cost' | 'costWithThinking'): number | null =>
    budgets.reduce<number | null>(
      (sum, { [field]: cost }) => (sum === null || cost === null ? null : sum + cost),
      0,
    )
  return {
    requests,
    chunker_requests: chunkerRequests,
    hosts: [...hosts],
    tokens: [...chunkerRequests, ...requests].reduce((total, { tokens }) => total + tokens, 0),
    cost: total('cost'),
    cost_with_thinking: total('costWithThinking'),
    reused_chunks: work.reduce((sum, { reused }) => sum + reused.size, 0),
    earlier_answers: work.flatMap(({ earlier }) => earlier ?? []),
    plan_action: chunking.provenance.action,
  }
}
