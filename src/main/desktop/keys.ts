import { safeStorage } from 'electron'
import * as z from 'zod'
import { NotariusError } from '../../shared/contracts/errors'
import type { ProfileView } from '../../shared/ipc/desktop-requests'
import { isUnderFixedPassword } from './key-protection'
import { SettingsFile } from './settings-file'

const keysSchema = z.object({
  keys: z.array(z.object({ origin: z.string(), encrypted: z.base64() })),
  /** The servers whose key couldn't be stored, and so has to be asked for after a restart. */
  unstored: z.array(z.string()).optional(),
})
const keysFile = new SettingsFile({ name: 'keys', version: 1, schema: keysSchema }, { keys: [] })
const untilQuit = new Map<string, string>()

// Electron 41 has only the synchronous calls, and later versions deprecate them.
const hasAsyncStorage = (): boolean => typeof safeStorage.encryptStringAsync === 'function'

/** Linux's `basic_text` backend uses a fixed password, which is no encryption. */
export async function hasKeyring(): Promise<boolean> {
  const isWeak =
    process.platform === 'linux' &&
    ['basic_text', 'unknown'].includes(safeStorage.getSelectedStorageBackend())
  if (isWeak) return false
  const isOffered = hasAsyncStorage()
    ? await safeStorage.isAsyncEncryptionAvailable()
    : safeStorage.isEncryptionAvailable()
  if (!isOffered || process.platform !== 'linux') return isOffered
  // The backend's name only says which desktop this is. What it encrypts shows whether a keyring answered.
  return encrypt('probe').then(
    (text) => !isUnderFixedPassword(Buffer.from(text, 'base64'), process.platform),
    () => false,
  )
}

/** A key belongs to its server's origin, so that no change of address can carry it elsewhere. */
export async function keepKey(origin: string, key: string): Promise<void> {
  const stored = key !== '' && (await hasKeyring()) ? [{ origin, encrypted: await encrypt(key) }] : []
  const isUnstored = key !== '' && stored.length === 0
  if (key !== '' || (await keyState(origin)) !== 'none') {
    await keysFile.change(({ keys, unstored = [] }) => ({
      keys: [...keys.filter((kept) => kept.origin !== origin), ...stored],
      unstored: [...unstored.filter((other) => other !== origin), ...(isUnstored ? [origin] : [])],
    }))
  }
  if (isUnstored) untilQuit.set(origin, key)
  else untilQuit.delete(origin)
}

export async function keyState(origin: string): Promise<ProfileView['key']> {
  if (untilQuit.has(origin)) return 'until_quit'
  const encrypted = await storedKey(origin)
  if (!encrypted) return (await keysFile.read()).unstored?.includes(origin) ? 'missing' : 'none'
  return isUnderFixedPassword(encrypted, process.platform) ? 'unprotected' : 'stored'
}

export async function keyFor(origin: string): Promise<string | null> {
  const encrypted = await storedKey(origin)
  if (!encrypted) return untilQuit.get(origin) ?? null
  try {
    return hasAsyncStorage()
      ? (await safeStorage.decryptStringAsync(encrypted)).result
      : safeStorage.decryptString(encrypted)
  } catch {
    throw new NotariusError(
      'key_locked',
      `The key for ${origin} can't be unlocked. Enter it again in Settings.`,
    )
  }
}

async function encrypt(key: string): Promise<string> {
  const bytes = hasAsyncStorage() ? await safeStorage.encryptStringAsync(key) : safeStorage.encryptString(key)
  return bytes.toString('base64')
}

async function storedKey(origin: string): Promise<Buffer | null> {
  const kept = (await keysFile.read()).keys.find((key) => key.origin === origin)
  return kept ? Buffer.from(kept.encrypted, 'base64') : null
}
