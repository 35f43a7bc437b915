import { parentPort } from 'node:worker_threads'
import { toFailure } from '../../shared/contracts/errors'
import type { Reply } from '../../shared/ipc/request'
import { CampaignFolder } from '../campaign/folder'
import type { CampaignAddress, FromWorker, Services, ToWorker } from './protocol'

/** Answers the main thread's calls from inside a worker. */
export function serve(services: Services): void {
  const running = new Map<number, AbortController>()
  const post = (message: FromWorker): void => parentPort?.postMessage(message)

  async function answer(id: number, name: string, input: unknown): Promise<Reply<unknown>> {
    const controller = new AbortController()
    running.set(id, controller)
    try {
      const value = await services[name]?.(input as never, {
        signal: controller.signal,
        onEvent: (event) => post({ kind: 'event', id, event }),
      })
      return { ok: true, value }
    } catch (error) {
      return { ok: false, error: toFailure(error) }
    } finally {
      running.delete(id)
    }
  }

  parentPort?.on('message', (message: ToWorker) => {
    const { id } = message
    if (message.kind === 'cancel') running.get(id)?.abort()
    else void answer(id, message.name, message.input).then((reply) => post({ kind: 'reply', id, reply }))
  })
}

/** Gives the same folder object while the same campaign is asked for, since that holds its cache. */
export function campaignOpener(): (address: CampaignAddress) => CampaignFolder {
  let open: { key: string; folder: CampaignFolder } | null = null
  return (address) => {
    const key = JSON.stringify(address)
    if (open?.key !== key) open = { key, folder: new CampaignFolder(address.root, address.allowedPaths) }
    return open.folder
  }
}
