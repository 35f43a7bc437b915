import type { SessionLink } from '../../shared/contracts/archive'
import { clockTime, isDecided, unreadWarning } from '../../shared/wording/cast-words'
import { searchLines } from '../app/search/search-lines'
import { searchRecords } from '../app/search/search-records'
import { openCampaign, warnOfConflicts } from './campaign-folder'
import type { UpkeepFlags } from './campaign-upkeep'
import { print, printJson, table, tell } from './terminal'

export async function search(
  dir: string,
  query: string,
  { allow_outside, json }: UpkeepFlags,
): Promise<void> {
  const campaign = await openCampaign(dir, allow_outside)
  await warnOfConflicts(campaign)
  const asked = { query, without: [] }
  const {
    answer,
    filters,
    casts: found,
    moments: kept,
  } = await searchRecords(campaign, { ...asked, skip: 0 }, Infinity)
  const said = await searchLines(campaign, asked)
  if (said.unread.length > 0) tell(`warning: ${unreadWarning(said.unread)}`)
  const where = ({
    session,
    time,
  }: {
    session: SessionLink
    time: number | null
  }): { session: string; session_id: string; time: number | null; time_is_mark?: boolean } => ({
    session: session.label,
    session_id: session.id,
    time,
    time_is_mark: session.coarse_times,
  })
  const casts = found.map((each) => ({
    ...where(each),
    caster: each.cast.caster.name,
    spell: each.cast.spell,
    status: each.cast.status,
    quote: each.quote,
  }))
  const moments = kept.map((each) => ({
    ...where(each),
    kind: each.moment.kind,
    name: each.moment.name,
    text: each.moment.text,
    quote: each.quote,
  }))
  const lines = said.lines.map((each) => ({
    ...where(each),
    line: each.unit_id,
    speaker: each.speaker,
    text: each.before + each.match + each.after,
  }))
  if (json) return printJson({ answer, filters, casts, moments, lines })
  const at = ({ session, time, time_is_mark }: ReturnType<typeof where>): string[] => [
    session,
    time === null ? '' : clockTime(time, time_is_mark),
  ]
  const tables = [
    casts.length > 0 &&
      table(
        ['Session', 'Time', 'Caster', 'Spell', 'Reviewed', 'Quote'],
        casts.map((each) => [
          ...at(each),
          each.caster ?? '',
          each.spell,
          isDecided(each) ? 'yes' : 'no',
          each.quote,
        ]),
      ),
    moments.length > 0 &&
      table(
        ['Session', 'Time', 'Moment', 'Name', 'Text'],
        moments.map((each) => [...at(each), each.kind, each.name, each.text]),
      ),
    lines.length > 0 &&
      table(
        ['Session', 'Time', 'Speaker', 'Line'],
        lines.map((each) => [...at(each), each.speaker ?? '', each.text]),
      ),
  ]
  print([answer, ...tables].filter(Boolean).join('\n\n') || 'Nothing was found.')
}
