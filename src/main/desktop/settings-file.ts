import { join } from 'node:path'
import { app } from 'electron'
import PQueue from 'p-queue'
import { limits } from '../../shared/contracts/limits'
import { readLimited, unlessMissing } from '../storage/read'
import { parseStored, type StoredFormat, versionName } from '../storage/stored-format'
import { jsonText, writeAtomically } from '../storage/write'

/** A private file in the user-data folder. One that can't be read fails every change, and so stays as it is. */
export class SettingsFile<T extends object> {
  private readonly changes = new PQueue({ concurrency: 1 })

  constructor(
    private readonly format: StoredFormat<T>,
    private readonly empty: T,
  ) {}

  private get path(): string {
    return join(app.getPath('userData'), `${this.format.name}.json`)
  }

  async read(): Promise<T> {
    const bytes = await unlessMissing(readLimited(this.path, limits.referenceBytes, 'a settings file'))
    return bytes ? parseStored(bytes.toString('utf8'), this.path, this.format) : this.empty
  }

  change(edit: (value: T) => T): Promise<void> {
    return this.changes.add(async () => {
      const content = { schema_version: versionName(this.format), ...edit(await this.read()) }
      await writeAtomically(this.path, jsonText(content), { ownerOnly: true })
    })
  }
}
