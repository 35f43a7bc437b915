import type { Message, ModelProfile, PromptPart, ServerFacts, Usage } from '../../../shared/contracts/model'
import type { Warning } from '../../../shared/contracts/source'

export interface ModelRequest {
  /** Everything but the last part is the same for each request of a run. */
  parts: PromptPart[]
  schema: { name: string; json: Record<string, unknown> }
}

/** A reply that can't be used is a value, because its tokens were still paid for. */
export type ModelReply = { usage: Usage; raw: string | null; warning?: Warning } & (
  | { kind: 'json'; value: unknown }
  /** With `fatal`, every other request would fail the same way, and the run should end in that error. */
  | { kind: 'unusable'; reasonCode: string; message: string; fatal?: Error }
)

export interface RequestBudget {
  tokens: number
  /** In the order of the request's parts. */
  partTokens: number[]
  /** Whether the request and its reply fit the profile's context. */
  fits: boolean
  /** The tokens that the request could still grow by in the profile's context, once the reply and any thoughts have theirs. */
  room: number
  /** The server's real context, and the room in it; null until a survey has found it. */
  serverContext: number | null
  serverRoom: number | null
  /** With a reply of usual length; null without prices. */
  cost: number | null
  costWithThinking: number | null
}

export interface ModelCall {
  signal: AbortSignal
  onWait: (message: string) => void
  /** Called when the request's turn has come. By throwing, it stops all that still wait. */
  beforeSend?: () => void
  /** The model gave a usable answer in an earlier leg of this work, so prose or a cut reply is no sign of a wrong set-up. */
  hasAnswered?: boolean
}

export interface ModelClient {
  profile: ModelProfile
  /** How to give this kind of server a larger context, as a sentence. */
  contextAdvice: string
  /** Asks the server about the model, which with `load` it may first be made to load. Later budgets heed the answer. */
  survey(call: ModelCall & { load: boolean }): Promise<ServerFacts>
  /** Needs no key, and calls nothing. */
  budget(request: ModelRequest): Promise<RequestBudget>
  /**
   * One attempt, transport retries included, within the profile's concurrency. It throws only when the
   * run can't go on: a bad key, an empty account, a dead server, a cancel.
   */
  complete(request: ModelRequest, call: ModelCall): Promise<ModelReply>
}

/** Stands between a run and its models' clients, for a caller who keeps its own record of what was paid for. */
export interface Account {
  isAnswered(client: ModelClient, request: ModelRequest): boolean
  complete(client: ModelClient, request: ModelRequest, call: ModelCall): Promise<ModelReply>
  /** Sends no more, and waits for the replies that are on their way, since they are paid for. */
  close(): Promise<void>
}

/** What a module sees of a model. The engine stands between, to count tokens and keep traces. */
export interface Model {
  budget(request: ModelRequest): Promise<RequestBudget>
  complete(request: ModelRequest): Promise<ModelReply>
}

export function messagesOf(parts: readonly PromptPart[]): Message[] {
  const messages: Message[] = []
  for (const { role, text } of parts) {
    const last = messages.at(-1)
    if (last?.role === role) last.content += text
    else messages.push({ role, content: text })
  }
  return messages
}
