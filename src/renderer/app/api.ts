import { NotariusError } from '../../shared/contracts/errors'
import type { Bridge, InputOf, OutputOf, RequestName } from '../../shared/ipc'
import type { Grant } from '../../shared/ipc/desktop-requests'
import { type Reply, unpackOutput } from '../../shared/ipc/request'

export const bridge = (window as unknown as { notarius: Bridge }).notarius

export type Arguments<Name extends RequestName> = InputOf<Name> extends void ? [] : [input: InputOf<Name>]

function valueOf<T>(reply: Reply<T>): T {
  if (reply.ok) return reply.value
  throw new NotariusError(reply.error.code, reply.error.message, reply.error.details)
}

export async function ask<Name extends RequestName>(
  name: Name,
  ...[input]: Arguments<Name>
): Promise<OutputOf<Name>> {
  return unpackOutput(valueOf(await bridge.request(name, input as InputOf<Name>)))
}

export async function grantsFor(files: File[]): Promise<Grant[]> {
  return valueOf(await bridge.grant(files))
}
