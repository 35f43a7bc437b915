import { homedir } from 'node:os'
import { isAbsolute, join, resolve } from 'node:path'
import { NotariusError } from '../../../shared/contracts/errors'
import { type ChunkCacheMode, chunkCacheModes } from '../../../shared/contracts/manifest'
import type { WorkspaceConfig } from '../config'

type Environment = Readonly<Record<string, string | undefined>>

export type PlanCache = { mode: 'bypass' } | { mode: 'auto' | 'refresh'; folder: string }

export interface CacheRequest {
  chunkCache?: ChunkCacheMode
  env: Environment
}

export function planCacheOf(
  { chunk_cache: configured }: WorkspaceConfig,
  { chunkCache, env }: CacheRequest,
): PlanCache {
  const mode = chunkCache ?? modeIn(env) ?? configured?.mode ?? 'auto'
  if (mode === 'bypass') return { mode }
  const folder =
    env.NOTARIUS_CHUNK_CACHE_DIR ||
    configured?.directory ||
    join(userCacheFolder(env, process.platform), 'notarius', 'chunk-plans')
  return { mode, folder: resolve(folder) }
}

function modeIn({ NOTARIUS_CHUNK_CACHE_MODE: given }: Environment): ChunkCacheMode | undefined {
  const mode = chunkCacheModes.find((known) => known === given)
  if (mode || !given) return mode
  throw new NotariusError(
    'bad_environment',
    `NOTARIUS_CHUNK_CACHE_MODE is "${given}". Use auto, bypass or refresh.`,
  )
}

export function userCacheFolder(env: Environment, platform: NodeJS.Platform): string {
  if (env.XDG_CACHE_HOME) {
    if (isAbsolute(env.XDG_CACHE_HOME)) return env.XDG_CACHE_HOME
    throw new NotariusError(
      'bad_environment',
      `XDG_CACHE_HOME is "${env.XDG_CACHE_HOME}", which isn't an absolute path. Correct it or unset it.`,
    )
  }
  if (platform === 'win32') return env.LOCALAPPDATA || join(homedir(), 'AppData', 'Local')
  return join(env.HOME || homedir(), platform === 'darwin' ? 'Library/Caches' : '.cache')
}
