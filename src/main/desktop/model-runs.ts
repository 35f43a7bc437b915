import { sumBy } from 'es-toolkit'
import type { RunChoice } from '../../shared/contracts/campaign'
import { NotariusError } from '../../shared/contracts/errors'
import { modelProfileSchema, type PromptPreview, quoteOf } from '../../shared/contracts/model'
import type { InputOf, OutputOf } from '../../shared/ipc'
import type { RunEstimate, RunOrder } from '../../shared/ipc/desktop-requests'
import { runsWorker } from '../host/workers'
import { requireCampaign } from './campaigns'
import { enqueue, offlineSettings } from './jobs'
import { keyToSend, originOf, profileNamed } from './profiles'
import { systemProxy } from './proxy'

/** Lets a prompt be previewed before any model is set up. Nothing is ever sent to it. */
const standInProfile = modelProfileSchema.parse({ base_url: 'http://preview.invalid/v1', model: 'any model' })

export async function previewRun({
  id,
  choice,
  everything,
}: InputOf<'run.preview'>): Promise<OutputOf<'run.preview'>> {
  const profile = choice.profile === null ? null : await profileNamed(choice.profile)
  const preview = await runsWorker.call('preview', {
    id,
    everything,
    campaign: await requireCampaign(),
    choice: { ...choice, profile: choice.profile ?? 'preview' } satisfies RunChoice,
    settings: { ...offlineSettings(), profile: profile ?? standInProfile },
  })
  return { ...preview, origin: profile && originOf(profile) }
}

/** Every order names the same model, or none. */
export async function startRun({ orders, origin }: InputOf<'run.start'>): Promise<void> {
  const name = orders[0]?.choice.profile ?? null
  if (name === null) {
    for (const order of orders) await enqueue('Reading offline', { kind: 'run', ...order })
    return
  }
  const profile = await profileNamed(name)
  if (originOf(profile) !== origin) {
    throw new NotariusError('host_changed', `"${name}" now points to ${originOf(profile)}. Nothing was sent.`)
  }
  const [campaign, key] = [await requireCampaign(), await keyToSend(profile)]
  const settings = { ...offlineSettings(), profile, proxy: await systemProxy(profile.base_url) }
  for (const { id, choice } of orders) await runsWorker.call('openJob', { campaign, id, choice })
  for (const order of orders) {
    const label = `${order.choice.find ? 'Finding moments' : 'Reading'} with ${profile.model}`
    await enqueue(
      label,
      { kind: 'run', ...order },
      { ...settings, keys: key === null ? {} : { [origin]: key } },
    )
  }
}

/** One estimate for all of them. The server is asked nothing but where it would run the model. */
export async function estimateRun(asked: InputOf<'run.estimate'>): Promise<RunEstimate> {
  const profile = await profileNamed(asked[0]?.choice.profile ?? '')
  const [campaign, settings] = [await requireCampaign(), { ...offlineSettings(), profile }]
  const [previews, orders]: [PromptPreview[], RunOrder[]] = [[], []]
  for (const { id, choice } of asked) {
    const preview = await runsWorker.call('preview', { id, everything: false, campaign, choice, settings })
    previews.push(preview)
    orders.push({ id, choice, quote: quoteOf(preview) })
  }
  const costOf = (field: 'cost' | 'cost_with_thinking'): number | null =>
    profile.prices ? sumBy(previews, (preview) => preview[field] ?? 0) : null
  return {
    orders,
    requests: sumBy(previews, ({ requests }) => requests.length),
    chunker_requests: sumBy(previews, ({ chunker_requests }) => chunker_requests.length),
    too_large: sumBy(previews, ({ requests }) => requests.filter(({ fits }) => !fits).length),
    tokens: sumBy(previews, ({ tokens }) => tokens),
    cost: costOf('cost'),
    cost_with_thinking: costOf('cost_with_thinking'),
    reused_chunks: sumBy(previews, ({ reused_chunks }) => reused_chunks),
    earlier_answers: previews.flatMap(({ earlier_answers }) => earlier_answers),
    origin: originOf(profile),
    forwarded_to: await runsWorker.call('forwardedTo', profile),
  }
}
