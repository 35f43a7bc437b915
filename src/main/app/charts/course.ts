import { maxBy, uniq } from 'es-toolkit'
import type { CourseStep } from '../../../shared/contracts/archive'
import { groupBy } from '../../../shared/group-by'
import { compareText } from '../../../shared/text/names'
import { casterLabel, levelOf, sessionLabel } from '../../../shared/wording/cast-words'
import type { LedgerLine } from '../../ledger'
import type { ReviewedSession } from '../../ledger/reviewed-session'

/** Every session, also those with none of these casts. */
export function courseOf(sessions: ReviewedSession[], lines: LedgerLine[]): CourseStep[] {
  const bySession = groupBy(lines, ({ session }) => session.id)
  const seen = new Set<string>()
  return sessions.map(({ id, session }) => {
    const casts = (bySession.get(id) ?? []).map(({ cast }) => cast)
    const firsts = uniq(casts.map(({ spell }) => spell)).filter((spell) => !seen.has(spell))
    for (const spell of firsts) seen.add(spell)
    const levels = casts.flatMap((cast) => levelOf(cast) ?? [])
    const casters = [...groupBy(casts, ({ caster }) => casterLabel(caster))].sort(([a], [b]) =>
      compareText(a, b),
    )
    return {
      id,
      label: sessionLabel(session),
      number: session.number,
      casters: casters.flatMap(([, own]) => (own[0] ? { caster: own[0].caster, count: own.length } : [])),
      highest_level: maxBy(levels, (level) => level) ?? null,
      firsts,
    }
  })
}
