import { existsSync } from 'node:fs'
import { resolve } from 'node:path'
import { app } from 'electron'
import type { Grant } from '../../shared/ipc/desktop-requests'
import { grant } from './grants'
import { send } from './window'

const waiting: Grant[] = []

/** Files opened with the app from outside. The page adds them just as it does a drop. */
export function openFiles(paths: readonly string[]): void {
  waiting.push(...paths.map(grant))
  if (paths.length > 0) send({ kind: 'state' })
}

export function takeOpenedFiles(): Grant[] {
  return waiting.splice(0)
}

export function filesInArguments(argv: readonly string[], workingFolder: string): string[] {
  const paths = argv.slice(1).flatMap((word) => (word.startsWith('-') ? [] : resolve(workingFolder, word)))
  // In `electron [its own options] . FILE`, only what follows the app is for the app.
  const appAt = Math.max(0, paths.indexOf(app.getAppPath()))
  return paths.slice(app.isPackaged ? 0 : appAt + 1).filter((path) => existsSync(path))
}
