import { NotariusError } from '../../../shared/contracts/errors'
import { counted } from '../../../shared/text/names'
import type { Unit } from '../../../shared/contracts/source'
import type { RequestBudget } from '../contracts/model'
import type { Chunk } from '../contracts/modules'
import type { Lane, Pipeline } from '../prepare'

/** With less room than this beside a request's fixed part, a model would see a line or two at a time. */
const FEWEST_TOKENS = 150
const OVERLAP_UNITS = 2

/** Sizes one lane's requests. It calls nothing, and heeds what a survey of the server has found. */
export class RequestFitter {
  private constructor(
    private readonly budgetOf: (chunk: Chunk) => Promise<RequestBudget>,
    private readonly model: NonNullable<Lane['extract']['model']>,
    /** False where the profile states no context, so that its size is only the default. */
    private readonly isStated: boolean,
  ) {}

  /** Null for a lane that sends no requests. */
  static of({ config }: Pipeline, { extract: { model, built: extractor } }: Lane): RequestFitter | null {
    if (!model || !extractor.request) return null
    const request = extractor.request.bind(extractor)
    const isStated = !config.assumedContexts?.includes(model.identity.name)
    return new RequestFitter((chunk) => model.client.budget(request(chunk)), model, isStated)
  }

  /** Says how a chunk exceeds the profile's context, unless the server has given the real one in place of a default. */
  async excess(chunk: Chunk): Promise<{ isStated: boolean; sentence: string } | null> {
    const { fits, tokens, serverRoom } = await this.budgetOf(chunk)
    if (fits || (!this.isStated && serverRoom !== null)) return null
    const request = `Chunk ${chunk.index} makes a request of about ${counted(tokens, 'token')}, which with its reply`
    const context = counted(this.model.client.profile.context_tokens, 'token')
    const { name } = this.model.identity
    const sentence = this.isStated
      ? `${request} doesn't fit the context of ${context} in the profile ${name}.`
      : `${request} needs a context of more than ${context}, and the profile ${name} doesn't say what its model has.`
    return { isStated: this.isStated, sentence }
  }

  /** The chunk itself, or the pieces that it must be asked in. The plan stays as it is, for models with more room. */
  async piecesOf(chunk: Chunk): Promise<Chunk[]> {
    const { units } = chunk
    const fits = async (from: number, to: number): Promise<boolean> =>
      this.roomIn(await this.budgetOf(pieceOf(chunk, units.slice(from, to)))) >= 0
    if (await fits(0, units.length)) return [chunk]
    await this.refuseTinyContext(chunk)
    const pieces: Chunk[] = []
    for (let from = 0, done = 0; done < units.length;) {
      if (!(await fits(from, done + 1))) from = done
      // A line that is too long by itself goes alone. The sizes are estimates, and a prompt that was cut is noticed.
      let to = done + 1
      for (let step = units.length; step > 0; step >>= 1) {
        while (to + step <= units.length && (await fits(from, to + step))) to += step
      }
      pieces.push(pieceOf(chunk, units.slice(from, to)))
      from = to - Math.min(OVERLAP_UNITS, (to - done) >> 2)
      done = to
    }
    return pieces
  }

  private roomIn({ room, serverRoom }: RequestBudget): number {
    return Math.min(this.isStated ? room : Infinity, serverRoom ?? Infinity)
  }

  private async refuseTinyContext(chunk: Chunk): Promise<void> {
    const budget = await this.budgetOf(pieceOf(chunk, []))
    if (this.roomIn(budget) >= FEWEST_TOKENS) return
    const { client, identity } = this.model
    const isServer = budget.serverRoom !== null && budget.serverRoom < FEWEST_TOKENS
    const context = isServer
      ? `The server gives "${identity.model}" a context of only ${counted(budget.serverContext ?? 0, 'token')}`
      : `The profile ${identity.name} has a context of only ${counted(client.profile.context_tokens, 'token')}`
    const remedy = isServer ? client.contextAdvice : "Raise the profile's context size (context_tokens)."
    const limit = client.profile.max_reply_tokens ? ' Or lower the longest reply (max_reply_tokens).' : ''
    throw new NotariusError(
      'context_too_small',
      `${context}. The instructions take about ${budget.tokens.toLocaleString('en-US')}, which with a reply leaves no room for the transcript, so none of it was sent. ${remedy}${limit}`,
    )
  }
}

function pieceOf(chunk: Chunk, units: readonly Unit[]): Chunk {
  const start_unit_id = units[0]?.id ?? chunk.start_unit_id
  return { ...chunk, units, start_unit_id, end_unit_id: units.at(-1)?.id ?? start_unit_id }
}
