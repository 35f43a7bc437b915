import type { PreviewedRequest, PromptPreview } from '../../../shared/model'
import type { Source, UnitRange } from '../../../shared/source'
import { messagesOf, type ModelClient, type ModelRequest } from '../contracts/model'
import type { FitCheck, PlanDraft } from '../contracts/modules'
import { chunkingOf, chunkingOfParent, fitCheckOf, planOf, storedPlan } from '../plan'
import { rangeOf } from '../plan/plan'
import type { Pipeline } from '../prepare'
import type { RunOptions } from './context'
import { pendingChunks, refuseResumeWithoutCheckpoints, refuseStrangeParent, workOf } from './work'

export type PreviewOptions = Pick<RunOptions, 'resume' | 'retryRejected'>

/** `standIn` gives chunks in place of those that a model has yet to find. */
export async function previewRun(
  pipeline: Pipeline,
  source: Source,
  options: PreviewOptions,
  standIn: (fits: FitCheck) => Promise<PlanDraft>,
): Promise<PromptPreview> {
  refuseResumeWithoutCheckpoints(pipeline, options)
  const hosts = new Set<string>()
  const costs: (number | null)[] = []
  async function preview(
    client: ModelClient,
    request: ModelRequest,
    place: UnitRange & { lane: string | null; chunk: number },
  ): Promise<PreviewedRequest> {
    const { tokens, partTokens, fits, cost } = await client.budget(request)
    hosts.add(new URL(client.profile.base_url).host)
    costs.push(cost)
    const parts = request.parts.map((part, i) => ({ ...part, tokens: partTokens[i] ?? 0 }))
    return { ...place, messages: messagesOf(request.parts), tokens, parts, fits }
  }

  const chunkerRequests: PreviewedRequest[] = []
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
    for (const [i, window] of windows.entries()) {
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
  for (const work of await workOf(pipeline, source, chunking, options)) {
    const { model, built: extractor } = work.lane.extract
    if (!model || !extractor.request) continue
    for (const chunk of pendingChunks(work)) {
      const place = { lane: work.lane.id, chunk: chunk.index, ...rangeOf(chunk) }
      requests.push(await preview(model.client, extractor.request(chunk), place))
    }
  }
  return {
    requests,
    chunker_requests: chunkerRequests,
    hosts: [...hosts],
    tokens: [...chunkerRequests, ...requests].reduce((total, { tokens }) => total + tokens, 0),
    cost: costs.reduce<number | null>(
      (total, cost) => (total === null || cost === null ? null : total + cost),
      0,
    ),
    plan_action: chunking.provenance.action,
  }
}
