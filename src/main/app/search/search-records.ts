import { memoize } from 'es-toolkit'
import { type ArchivedMoment, MOMENT_LABELS } from '../../../shared/contracts/moments'
import {
  type FilterKind,
  filterKinds,
  type Search,
  type SearchResult,
} from '../../../shared/contracts/search'
import { counted } from '../../../shared/text/names'
import { wordPartsIn } from '../../../shared/text/words'
import { sessionLabel, unreadWarning } from '../../../shared/wording/cast-words'
import { CampaignFolder } from '../../campaign/folder'
import { type LedgerLine, ledgerOf } from '../../ledger'
import { keptMoments, pageOf } from '../../ledger/evidence'
import { recordKinds } from '../../records'
import { castAnswer, termAnswer } from './answers'
import { type Question, understand } from './question'
import { linesAbout } from './search-lines'

const MOST_MOMENTS = 100

/** The casts and moments that a question is about, with its answer. */
export async function searchRecords(
  campaign: CampaignFolder,
  search: Search & { skip: number },
  pageSize?: number,
): Promise<SearchResult> {
  const ledger = await ledgerOf(campaign)
  const { sessions, vocabulary, holes } = ledger
  const unread = [
    ...holes.map(({ id }) => id),
    ...sessions.flatMap(({ session, problems }) => (problems.length > 0 ? sessionLabel(session) : [])),
  ]
  const question = understand(search, vocabulary, sessions)
  const oldest_first = question.wants === 'first'
  const inOrder = <T>(all: T[]): T[] => (oldest_first ? all : all.toReversed())
  const casts = inOrder(castsAbout(question, ledger.casts))
  const moments = inOrder((await keptMoments(campaign, ledger)).filter((each) => isAbout(question, each)))
  const { spell, caster, term, isOfCasts } = question
  let answer: string | null = null
  if (term !== undefined && spell === undefined && !isOfCasts) {
    const line = await linesAbout(campaign, question, sessions, unread).next()
    answer = termAnswer(question, term, line.done ? null : line.value, moments)
  } else if ((spell ?? caster) !== undefined || casts.length > 0) {
    answer = castAnswer(question, casts, (await pageOf(campaign, casts, 0, 1)).casts[0])
  } else if (moments.length > 0) answer = `${counted(moments.length, 'moment')} kept.`
  return {
    ...(await pageOf(campaign, casts, search.skip, pageSize)),
    answer: answer && `${answer} ${unreadWarning(unread)}`.trim(),
    filters: filtersOf(question),
    oldest_first,
    moments: moments.slice(0, pageSize ?? MOST_MOMENTS),
  }
}

function holdsAll(text: string, words: string[]): boolean {
  const all = ` ${wordPartsIn(text).join(' ')}`
  return words.every((word) => all.includes(` ${word}`))
}

function castsAbout(
  { spell, caster, party, sessions, speaker, term, rest, isOfCasts, moment }: Question,
  all: LedgerLine[],
): LedgerLine[] {
  const named = (spell ?? caster) !== undefined
  if (!named && (moment ?? speaker ?? term) !== undefined) return []
  const chosen = all.filter(
    ({ session, cast }) =>
      (spell === undefined || cast.spell === spell) &&
      (caster === undefined || cast.caster.name === caster) &&
      (!party || cast.caster.kind !== 'creature') &&
      (sessions?.ids.has(session.id) ?? true),
  )
  if (spell !== undefined) return chosen
  if (rest.length === 0) return named || isOfCasts || sessions ? chosen : []
  // What is left may be the start of a name, as it is while one is typed.
  const holds = memoize((about: string) => holdsAll(about, rest))
  const narrowed = chosen.filter(({ cast }) => holds(recordKinds.cast.searchText(cast)))
  return narrowed.length > 0 || !named ? narrowed : chosen
}

function isAbout(
  { term, moment: kind, sessions, spell, caster, rest }: Question,
  { session, moment }: ArchivedMoment,
): boolean {
  if (!(sessions?.ids.has(session.id) ?? true) || (kind !== undefined && moment.kind !== kind)) return false
  if (term !== undefined) return moment.terms.includes(term)
  const words = [...wordPartsIn(spell ?? caster ?? ''), ...(spell === undefined ? rest : [])]
  return words.length > 0
    ? holdsAll(recordKinds.moment.searchText(moment), words)
    : (kind ?? sessions) !== undefined
}

function filtersOf(question: Question): SearchResult['filters'] {
  const { spell, caster, term, speaker, sessions, party, moment } = question
  const labels: Record<FilterKind, string | undefined> = {
    spell,
    caster,
    party: party && 'the party',
    term,
    speaker,
    sessions: sessions?.label,
    moment: moment && MOMENT_LABELS[moment].many,
  }
  return filterKinds.flatMap((kind) => {
    const label = labels[kind]
    return label === undefined ? [] : { kind, label }
  })
}
