import { messageOf, NotariusError } from '../../shared/contracts/errors'

const IN_USE = 'another program, such as Excel, has it open'

const causes: Record<string, string> = {
  ENOENT: 'there is no such file or folder',
  EACCES: 'permission is denied',
  // Windows gives either for what another program has open.
  EPERM: process.platform === 'win32' ? `${IN_USE}, or permission is denied` : 'permission is denied',
  EBUSY: `${IN_USE}. Close it there, and try again`,
  EROFS: 'the folder is read-only',
  ENOSPC: 'the disk is full',
  EDQUOT: 'the disk quota is used up',
  EFBIG: 'the file would be larger than the system allows',
  EISDIR: 'it is a folder, not a file',
  ENOTDIR: 'a part of the path is a file, not a folder',
  EEXIST: 'a file is in the way',
  ENAMETOOLONG: 'its name is too long',
}

export function systemCode(error: unknown): string | undefined {
  return (error as NodeJS.ErrnoException | null)?.code
}

export function fileError(action: 'read' | 'written', path: string, error: unknown): NotariusError {
  if (error instanceof NotariusError) return error
  const code = systemCode(error) ?? ''
  return new NotariusError(
    action === 'written' ? 'write_failed' : code === 'ENOENT' ? 'not_found' : 'read_failed',
    `${path} can't be ${action}: ${causes[code] ?? messageOf(error)}.`,
  )
}
