import { casterLabel, linesLabel } from '../../../shared/cast-words'
import type { ExportedCast, ExportedSession } from './record'

export function casterOf({ caster, caster_kind }: ExportedCast): string {
  return casterLabel({ name: caster, kind: caster_kind })
}

/** A hole in the record is said, so that nobody takes it for a quiet stretch. */
export function unreadNotice({ unread }: ExportedSession): string | null {
  if (unread.length === 0) return null
  return `Part of this session wasn't read (${unread.map(linesLabel).join(', ')}), so casts may be missing.`
}
