import { existsSync, lstatSync, realpathSync, statSync, utimesSync } from 'node:fs'
import { mkdir } from 'node:fs/promises'
import { basename, dirname, isAbsolute, join, relative, sep } from 'node:path'
import { setTimeout as pause } from 'node:timers/promises'
import PQueue from 'p-queue'
import { lockSync } from 'proper-lockfile'
import { NotariusError } from '../../shared/contracts/errors'
import { limits } from '../../shared/contracts/limits'
import { fileError, systemCode } from '../storage/file-errors'
import { readLimited } from '../storage/read'
import { parseStored, refuseNewer, type StoredFormat, versionName } from '../storage/stored-format'
import { jsonText, writeAtomically } from '../storage/write'
import { Cache } from './cache'
import { campaignFormat } from './formats'
import { layout } from './layout'

// Units as JSON are larger than the transcript that they were read from.
const STORED_FILE_BYTES = 6 * limits.transcriptBytes
const RECENT_TRANSCRIPTS = 8
const LOCK_STALE_MS = 5000
const LOCK_PATIENCE_MS = 30_000

/** Changes whenever the file does. */
export function stampOf(path: string): string | null {
  try {
    const stats = statSync(path, { throwIfNoEntry: false })
    return stats ? `${stats.ino}:${stats.size}:${stats.mtimeMs}:${stats.ctimeMs}` : null
  } catch (error) {
    return systemCode(error) ?? null
  }
}

/** With links followed, also for a file that doesn't exist yet. */
export function realPath(path: string): string {
  try {
    return realpathSync.native(path)
  } catch {
    return dirname(path) === path ? path : join(realPath(dirname(path)), basename(path))
  }
}

function isDangling(path: string): boolean {
  try {
    return !existsSync(path) && lstatSync(path).isSymbolicLink()
  } catch {
    return false
  }
}

function isInside(folder: string, path: string): boolean {
  const way = relative(folder, path)
  return way !== '..' && !way.startsWith(`..${sep}`) && !isAbsolute(way)
}

function releaseQuietly(release: () => void): void {
  try {
    release()
  } catch {
    // A lock that is left behind goes stale by itself.
  }
}

/** A lock from a machine whose clock is ahead would never go stale. Dated now, it does unless someone holds it. */
function redateIfFuture(lock: string): void {
  const now = new Date()
  try {
    if (statSync(lock).mtimeMs > now.getTime() + LOCK_STALE_MS) utimesSync(lock, now, now)
  } catch {
    // It was released in the meantime, or isn't ours to change, which the wait then reports.
  }
}

/** A campaign's folder. Other programs change it too, so every read checks that what it remembers still holds. */
export class CampaignFolder {
  readonly root: string
  readonly cache = new Cache()
  /** For what is as large as a transcript, of which only the last few stay in memory. */
  readonly recent = new Cache(RECENT_TRANSCRIPTS)
  /** For each lock, the work that waits for it here. */
  private readonly queues = new Map<string, PQueue>()

  /** `allowedPaths` are the files outside the folder that the user lets its config name. */
  constructor(
    root: string,
    readonly allowedPaths: readonly string[] = [],
  ) {
    this.root = realPath(root)
  }

  path(...parts: string[]): string {
    return join(this.root, ...parts)
  }

  /** A shared campaign may hold links, and none may lead a read or a write elsewhere. */
  confine(path: string): string {
    if (!isDangling(path) && this.mayFollow(path)) return path
    throw new NotariusError(
      'outside_campaign',
      `${path} leads out of the campaign's folder, so it was left alone.`,
    )
  }

  mayFollow(path: string): boolean {
    const real = realPath(path)
    return isInside(this.root, real) || this.allowedPaths.includes(real)
  }

  read<T>(path: string, format: StoredFormat<T>, cache: Cache = this.cache): Promise<T> {
    return cache.get(path, [stampOf(path)], async () =>
      parseStored(await this.readText(path), relative(this.root, path), format),
    )
  }

  async readText(path: string): Promise<string> {
    return (await readLimited(this.confine(path), STORED_FILE_BYTES, "a campaign's file")).toString('utf8')
  }

  async write<T extends object>(path: string, format: StoredFormat<T>, value: T): Promise<void> {
    await this.writeRaw(path, jsonText({ schema_version: versionName(format), ...value }))
  }

  async writeRaw(path: string, content: string | Uint8Array): Promise<void> {
    await writeAtomically(this.confine(path), content)
  }

  assertNotNewer(): Promise<void> {
    return refuseNewer(this.read(this.path(layout.campaign), campaignFormat))
  }

  /**
   * Read, change and write in here, so that the app and the command line can't undo each other's work.
   * Work is done in the order in which it was asked for: an undo never overtakes its decision.
   */
  locked<T>(name: string, work: () => Promise<T>): Promise<T> {
    const queue = this.queues.get(name) ?? new PQueue({ concurrency: 1 })
    this.queues.set(name, queue)
    return queue.add(async () => {
      // A sync or a pull may bring a newer version's files into a campaign that is open.
      await this.assertNotNewer()
      const release = await this.acquire(name)
      try {
        return await work()
      } finally {
        releaseQuietly(release)
      }
    })
  }

  private async acquire(name: string): Promise<() => void> {
    const folder = this.confine(this.path('.locks'))
    // A lock is compromised when a sleep outlasts it. The write that it guards is atomic all the same.
    const options = { realpath: false, stale: LOCK_STALE_MS, onCompromised: (): void => undefined }
    for (const giveUpAt = Date.now() + LOCK_PATIENCE_MS; Date.now() < giveUpAt;) {
      try {
        return lockSync(join(folder, name), options)
      } catch (error) {
        const code = systemCode(error)
        if (code === 'ENOENT') await this.makeLockFolder(folder)
        else if (code === 'ELOCKED') {
          redateIfFuture(join(folder, `${name}.lock`))
          await pause(5 + Math.random() * 20)
        } else throw fileError('written', this.root, error)
      }
    }
    throw new NotariusError(
      'busy',
      `Another program is changing ${this.root}. Try again when it is done. If none is, delete ${folder}.`,
    )
  }

  private async makeLockFolder(path: string): Promise<void> {
    // Not recursive: a campaign that was moved away must not come back as an empty folder.
    await mkdir(path).catch((error: unknown) => {
      if (systemCode(error) !== 'EEXIST') throw fileError('written', this.root, error)
    })
  }
}
