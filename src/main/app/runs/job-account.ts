import type { Quote, RunChoice } from '../../../shared/contracts/campaign'
import { NotariusError, toFailure } from '../../../shared/contracts/errors'
import { sumUsage, type Usage } from '../../../shared/contracts/model'
import { isOnThisComputer } from '../../../shared/contracts/server-address'
import { counted } from '../../../shared/text/names'
import { costLabel } from '../../../shared/wording/manifest-facts'
import type { CampaignFolder } from '../../campaign/folder'
import { NEW_JOB, type PaidJob, withJob } from '../../campaign/paid-jobs'
import { readSession, updateSession } from '../../campaign/sessions'
import { digestOfValue, hexOf } from '../../encoding/digest'
import type { Account, ModelCall, ModelClient, ModelReply, ModelRequest } from '../../engine/contracts/model'
import { kindSought } from '../../records'

/** A run may go this far past its quote, and two requests further, so that a short one can still try again. */
const ALLOWANCE = 1.5
const SPARE_REQUESTS = 2

/** Records that a model is to read the session, so that a quit leaves something to continue. */
export function openJob(campaign: CampaignFolder, id: string, choice: RunChoice): Promise<void> {
  return updateSession(campaign, id, ({ jobs }) => ({
    jobs: withJob(jobs, kindSought(choice).name, { choice }),
  }))
}

type Books = Omit<PaidJob, 'choice'>

/** Every request of a job passes here. It is answered from the job if it can be, held to the quote, and booked. */
export class JobAccount implements Account {
  private readonly asked = new Map<string, number>()
  private readonly leg = { requests: 0, tokens: 0, cost: 0 }
  private readonly underWay = new Set<Promise<unknown>>()
  /** Stored only at a pause, since an unusable reply often comes of a fault that the user then mends. */
  private failures: NonNullable<Books['failures']>
  private readonly answeredBefore: string[]
  private saving = Promise.resolve()
  private isPaused = false
  /** Why nothing more is sent. */
  private ending: Error | null = null

  private constructor(
    private job: Books,
    private readonly store: (job: Books) => Promise<void>,
    private readonly quote?: Quote,
  ) {
    this.failures = { ...job.failures }
    this.answeredBefore = Object.keys(job.answers)
  }

  static async of(
    campaign: CampaignFolder,
    id: string,
    choice: RunChoice,
    quote?: Quote,
  ): Promise<JobAccount> {
    const { name } = kindSought(choice)
    const { spent, answers, failures } = (await readSession(campaign, id)).jobs?.[name] ?? NEW_JOB
    const store = (job: Books): Promise<void> =>
      updateSession(campaign, id, ({ jobs }) => ({ jobs: withJob(jobs, name, job) }))
    const kept = choice.keep_answers === false ? { answers: {} } : { answers, failures }
    return new JobAccount({ spent, ...kept }, store, quote)
  }

  /** In all its legs. */
  get spent(): Usage {
    return this.job.spent
  }

  isAnswered(client: ModelClient, request: ModelRequest): boolean {
    return keyOf(client, request) in this.job.answers
  }

  async complete(client: ModelClient, request: ModelRequest, call: ModelCall): Promise<ModelReply> {
    const key = keyOf(client, request)
    const attempt = this.asked.get(key) ?? 0
    this.asked.set(key, attempt + 1)
    const free = { usage: sumUsage([]), raw: null }
    const answers = this.job.answers[key] ?? []
    if (attempt < answers.length) return { kind: 'json', value: answers[attempt], ...free }
    const failure = this.failures[failureKeyOf(client, request)]?.[attempt - answers.length]
    if (failure) return { kind: 'unusable', ...failure, ...free }
    const reply = this.buy(client, request, call)
    this.underWay.add(reply)
    return reply.finally(() => this.underWay.delete(reply))
  }

  async close(): Promise<void> {
    this.ending ??= new NotariusError('cancelled', 'The run has stopped.')
    await Promise.allSettled(this.underWay)
    if (!this.isPaused) return
    this.job = { ...this.job, failures: this.failures }
    await this.save()
  }

  /** Drops the replies, and keeps what they cost. */
  forget(): Promise<void> {
    this.failures = {}
    this.job = { spent: this.job.spent, answers: {}, failures: undefined }
    return this.save()
  }

  private async buy(client: ModelClient, request: ModelRequest, call: ModelCall): Promise<ModelReply> {
    const { tokens } = await client.budget(request)
    const reply = await client.complete(request, {
      ...call,
      beforeSend: () => this.admit(client, tokens),
      hasAnswered: this.answeredBefore.some((key) => key.startsWith(modelKeyOf(client))),
    })
    this.leg.cost += reply.usage.cost ?? 0
    const answers = { ...this.job.answers }
    if (reply.kind === 'json') {
      const key = keyOf(client, request)
      answers[key] = [...(answers[key] ?? []), reply.value]
    } else {
      const [key, { reasonCode, message }] = [failureKeyOf(client, request), reply]
      // At once, or the other parts would try again while this is being stored.
      this.ending ??= reply.fatal ?? null
      this.failures = { ...this.failures, [key]: [...(this.failures[key] ?? []), { reasonCode, message }] }
    }
    this.job = { ...this.job, spent: sumUsage([this.job.spent, reply.usage]), answers }
    await this.save()
    return reply
  }

  /** A write that fails mustn't lose a reply that is paid for. The next one has all of it again. */
  private save(): Promise<void> {
    return (this.saving = this.saving
      .then(() => this.store(this.job))
      .catch((error: unknown) => {
        if (toFailure(error).code === 'not_found')
          this.ending = new NotariusError('not_found', 'The session was deleted, so its run was stopped.')
      }))
  }

  private admit({ profile }: ModelClient, tokens: number): void {
    if (this.ending) throw this.ending
    const isFree = !profile.prices && isOnThisComputer(profile.base_url)
    const excess = isFree ? null : this.excessWith(tokens)
    if (excess) {
      this.isPaused = true
      throw (this.ending = new NotariusError(
        'over_quote',
        `The run has ${excess} quoted, so it was paused. Its answers are kept, and Continue shows what is left to pay for.`,
      ))
    }
    this.leg.requests++
    this.leg.tokens += tokens
  }

  /** Names the figure that is over. Tokens count too, since a server may have no prices set, or report no usage. */
  private excessWith(tokens: number): string | null {
    const { quote, leg } = this
    if (!quote || leg.requests === 0) return null
    const limit = ALLOWANCE + SPARE_REQUESTS / Math.max(1, quote.requests)
    if (quote.cost !== null && leg.cost > quote.cost * limit)
      return `cost ${costLabel(leg.cost)}, against ${costLabel(quote.cost)}`
    if (leg.tokens + tokens <= quote.tokens * limit) return null
    return leg.requests > quote.requests
      ? `sent ${counted(leg.requests, 'request')}, against ${quote.requests}`
      : `sent about ${counted(leg.tokens, 'token')}, against ${quote.tokens.toLocaleString('en-US')}`
  }
}

function modelKeyOf({ profile }: ModelClient): string {
  return hexOf(digestOfValue([profile.base_url, profile.model])).slice(0, 8)
}

function keyOf(client: ModelClient, { parts, schema }: ModelRequest): string {
  return `${modelKeyOf(client)} ${digestOfValue([parts.map(({ text }) => text), schema.name])}`
}

/** A reply that was unusable under other settings says nothing of these. */
function failureKeyOf(client: ModelClient, request: ModelRequest): string {
  const { context_tokens, max_reply_tokens = null, thinking = false, server = null } = client.profile
  return digestOfValue([keyOf(client, request), context_tokens, max_reply_tokens, thinking, server])
}
