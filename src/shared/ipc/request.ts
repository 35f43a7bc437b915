import * as z from 'zod'
import type { Failure } from '../contracts/errors'

export interface Request<Input extends z.ZodType = z.ZodType, Output extends z.ZodType = z.ZodType> {
  input: Input
  output: Output
}

export function request<Input extends z.ZodType, Output extends z.ZodType>(
  input: Input,
  output: Output,
): Request<Input, Output> {
  return { input, output }
}

/** One function for each request of a table. */
export type Handlers<Table extends Record<string, Request>, Context> = {
  [Name in keyof Table]: (
    context: Context,
    input: z.output<Table[Name]['input']>,
  ) => z.output<Table[Name]['output']> | Promise<z.output<Table[Name]['output']>>
}

/** A checked output as JSON. Text crosses threads, processes and the bridge much faster than objects do. */
export function packOutput({ output }: Request, value: unknown): string {
  return JSON.stringify({ value: output.parse(value) })
}

export function unpackOutput<Output>(text: string): Output {
  return (JSON.parse(text) as { value: Output }).value
}

/** Errors cross as values, because Electron keeps only the message of a thrown one. */
export type Reply<T> = { ok: true; value: T } | { ok: false; error: Failure }

/** For a request that takes no input, or gives no output. */
export const nothing = z.void()
