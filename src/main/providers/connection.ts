import type { ModelProfile } from '../../shared/contracts/model'
import { isOnThisComputer } from '../../shared/contracts/server-address'
import type { ServerAccess, Transport } from './transport'

const LOCAL_TIMEOUT_SECONDS = 60 * 60
const REMOTE_TIMEOUT_SECONDS = 15 * 60

export function replyTimeoutMs({ base_url, timeout_seconds }: ModelProfile): number {
  return (
    (timeout_seconds ?? (isOnThisComputer(base_url) ? LOCAL_TIMEOUT_SECONDS : REMOTE_TIMEOUT_SECONDS)) * 1000
  )
}

/** The SDK is loaded only here, so that a preview doesn't wait for it. */
export async function openTransport(profile: ModelProfile, access: ServerAccess): Promise<Transport> {
  const { Transport } = await import('./transport')
  return new Transport(profile.base_url, access, replyTimeoutMs(profile))
}
