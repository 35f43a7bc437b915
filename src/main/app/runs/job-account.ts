import type { Quote, RunChoice } from '../../../shared/contracts/campaign'
import { NotariusError, toFailure } from '../../../shared/contracts/errors'
import { sumUsage, type Usage } from '../../../shared/contracts/model'
import { isOnThisComputer } from '../../../shared/contracts/server-address'
import { costLabel } from '../../../shared/wording/manifest-facts'
import type { CampaignFolder } from '../../campaign/folder'
import { NEW_JOB, type PaidJob, withJob } from '../../campaign/paid-jobs'
import { readSession, updateSession } from '../../campaign/sessions'
import { digestOfValue } from '../../encoding/digest'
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

/** Every request of a job passes here. It is answered from the job if it can be, held to the quote, and booked. */
export class JobAccount implements Account {
  private readonly asked = new Map<string, number>()
  private readonly leg = { tokens: 0, cost: 0 }
  private saving = Promise.resolve()
  private isDeleted = false

  private constructor(
    private job: Omit<PaidJob, 'choice'>,
    private readonly store: (job: Omit<PaidJob, 'choice'>) => Promise<void>,
    private readonly quote?: Quote,
  ) {}

  static async of(
    campaign: CampaignFolder,
    id: string,
    choice: RunChoice,
    quote?: Quote,
  ): Promise<JobAccount> {
    const { name } = kindSought(choice)
    const { spent, answers } = (await readSession(campaign, id)).jobs?.[name] ?? NEW_JOB
    const store = (job: Omit<PaidJob, 'choice'>): Promise<void> =>
      updateSession(campaign, id, ({ jobs }) => ({ jobs: withJob(jobs, name, job) }))
    return new JobAccount({ spent, answers: choice.keep_answers === false ? {} : answers }, store, quote)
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
    const earlier = this.job.answers[key] ?? []
    if (attempt < earlier.length) {
      this.asked.set(key, attempt + 1)
      return { kind: 'json', value: earlier[attempt], usage: sumUsage([]), raw: null }
    }
    const { tokens } = await client.budget(request)
    const reply = await client.complete(request, { ...call, beforeSend: () => this.admit(client, tokens) })
    this.leg.cost += reply.usage.cost ?? 0
    // An unusable reply isn't kept, since it often comes of a setting that the user then mends.
    const answers = reply.kind === 'json' ? { [key]: [...earlier, reply.value] } : {}
    if (reply.kind === 'json') this.asked.set(key, attempt + 1)
    this.job = {
      spent: sumUsage([this.job.spent, reply.usage]),
      answers: { ...this.job.answers, ...answers },
    }
    // A write that fails mustn't lose a reply that is paid for. The next one has all of it again.
    await (this.saving = this.saving
      .then(() => this.store(this.job))
      .catch((error: unknown) => {
        if (toFailure(error).code === 'not_found') this.isDeleted = true
      }))
    return reply
  }

  /** Tokens are counted too, since a server may have no prices set, or report no usage. */
  private admit({ profile }: ModelClient, tokens: number): void {
    if (this.isDeleted)
      throw new NotariusError('not_found', 'The session was deleted, so its run was stopped.')
    const { quote, leg } = this
    if (!quote || (!profile.prices && isOnThisComputer(profile.base_url))) return
    const limit = ALLOWANCE + SPARE_REQUESTS / Math.max(1, quote.requests)
    if (leg.tokens + tokens > quote.tokens * limit || leg.cost > (quote.cost ?? Infinity) * limit) {
      const sofar =
        quote.cost === null
          ? `sent about ${leg.tokens.toLocaleString('en-US')} tokens, against ${quote.tokens.toLocaleString('en-US')} quoted`
          : `cost ${costLabel(leg.cost)}, against ${costLabel(quote.cost)} quoted`
      throw new NotariusError(
        'over_quote',
        `The run has ${sofar}, so it was paused. Its answers are kept, and Continue shows what is left to pay for.`,
      )
    }
    leg.tokens += tokens
  }
}

function keyOf({ profile }: ModelClient, { parts, schema }: ModelRequest): string {
  return digestOfValue([profile.base_url, profile.model, parts.map(({ text }) => text), schema.name])
}
