import { rm } from 'node:fs/promises'
import { messageOf } from '../../../shared/contracts/errors'
import { jsonText, pathInside, writeAtomically } from '../../storage/write'

/** A private folder of the workspace. A write that fails is reported, and never ends the run. */
export class WorkspaceFolder {
  constructor(
    readonly path: string,
    private readonly onFailure: (message: string) => void,
  ) {}

  async write(name: string, content: string | Uint8Array, { durable = false } = {}): Promise<void> {
    try {
      await writeAtomically(pathInside(this.path, name), content, { ownerOnly: true, durable })
    } catch (error) {
      this.onFailure(messageOf(error))
    }
  }

  json(name: string, value: unknown, options?: { durable: boolean }): Promise<void> {
    return this.write(name, jsonText(value), options)
  }

  async remove(): Promise<void> {
    await rm(this.path, { recursive: true, force: true }).catch((error) => this.onFailure(messageOf(error)))
  }
}
