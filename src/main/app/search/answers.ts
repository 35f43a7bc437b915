import type { ArchivedCast, FoundLine, SessionLink } from '../../../shared/contracts/archive'
import type { ArchivedMoment } from '../../../shared/contracts/moments'
import { counted } from '../../../shared/text/names'
import { casterLabel, clockTime, isDecided } from '../../../shared/wording/cast-words'
import type { LedgerLine } from '../../ledger'
import type { Question } from './question'

function where({ session, time }: { session: SessionLink; time: number | null }): string {
  return `in “${session.label}”${session.date === null ? '' : ` (${session.date})`}${time === null ? '' : `, at ${clockTime(time, session.coarse_times)}`}`
}

/** `top` is the first of `casts`, which are in the order that was asked for. */
export function castAnswer(
  { spell, caster, party, sessions, wants }: Question,
  casts: LedgerLine[],
  top: ArchivedCast | undefined,
): string {
  const by = caster ?? (party && 'the party')
  const scope = `${by ? ` by ${by}` : ''}${sessions ? ` in ${sessions.label}` : ''}`
  if (!top) return `The record has no cast${spell ? ` of ${spell}` : ''}${scope}.`
  const unreviewed = casts.filter(({ cast }) => !isDecided(cast)).length
  const tally = `${counted(casts.length, 'cast')}${spell ? ` of ${spell}` : ''}${scope}${unreviewed > 0 ? `, ${unreviewed} not yet reviewed` : ''}.`
  const doubt = isDecided(top.cast) ? '' : ' That cast is not yet reviewed.'
  const one = `${top.cast.spell} was ${wants === 'first' ? 'first' : 'last'} cast by ${casterLabel(top.cast.caster)} ${where(top)}.${doubt}`
  return wants === 'count'
    ? tally
    : wants === 'list'
      ? `${tally} The latest was ${where(top)}.${unreviewed < casts.length ? doubt : ''}`
      : one
}

/** A moment that was kept says when they were met. A line only says when they were spoken of. */
export function termAnswer(
  { wants }: Question,
  term: string,
  line: FoundLine | null,
  moments: ArchivedMoment[],
): string {
  const end = wants === 'first' ? 'first' : 'last'
  const met = moments.find(
    ({ moment }) => moment.term === term && (moment.kind === 'person' || moment.kind === 'place'),
  )
  if (met && wants === 'first')
    return `${term} was first ${met.moment.kind === 'person' ? 'met' : 'reached'} ${where(met)}.`
  return line
    ? `${term} ${end} came up ${where(line)}: “${line.before}${line.match}${line.after}”`
    : `No line mentions ${term}.`
}
