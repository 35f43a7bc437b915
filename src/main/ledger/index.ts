import type { ArchivedCast, CastPage, SessionLink } from '../../shared/contracts/archive'
import { evidenceOf, isRecorded, sessionLabel } from '../../shared/wording/cast-words'
import { type ColourOrder, colourOrder } from '../../shared/contracts/caster-colours'
import { messageOf } from '../../shared/contracts/errors'
import { inOrderOfPlay } from '../../shared/contracts/play-order'
import type { CastRow, ReviewRow } from '../../shared/contracts/review'
import { rightlySpelt } from '../../shared/wording/right-spellings'
import type { CampaignFolder } from '../campaign/folder'
import { readUnits, sessionIds } from '../campaign/sessions'
import { type Vocabulary, vocabularyOf } from '../campaign/vocabulary'
import { castRecords } from '../records/casts'
import type { CastFields } from '../records/casts/fields'
import type { RecordKind } from '../records/kind'
import { copiesAmong, type SessionCopy } from './copies'
import { type Reviewed, reviewedRecords, type ReviewedSession } from './reviewed-session'

export interface LedgerLine {
  session: ReviewedSession
  cast: CastRow
}

const SESSIONS_AT_ONCE = 16

export interface AllReviewed<Fields, Row extends ReviewRow> {
  /** Every session that can be read, once each and in the order of play. */
  sessions: Reviewed<Fields, Row>[]
  /** What was wrong with the others. */
  problems: string[]
  copies: SessionCopy[]
}

export function allSessions(campaign: CampaignFolder): Promise<AllReviewed<CastFields, CastRow>> {
  return allReviewed(campaign, castRecords)
}

export async function allReviewed<Fields, Row extends ReviewRow>(
  campaign: CampaignFolder,
  kind: RecordKind<Fields, Row>,
): Promise<AllReviewed<Fields, Row>> {
  const vocabulary = await vocabularyOf(campaign)
  const ids = sessionIds(campaign)
  const sessions: Reviewed<Fields, Row>[] = []
  const problems: string[] = []
  for (let i = 0; i < ids.length; i += SESSIONS_AT_ONCE) {
    const batch = ids
      .slice(i, i + SESSIONS_AT_ONCE)
      .map((id) => reviewedRecords(campaign, id, vocabulary, kind))
    for (const outcome of await Promise.allSettled(batch)) {
      if (outcome.status === 'fulfilled') sessions.push(outcome.value)
      else problems.push(messageOf(outcome.reason))
    }
    // Lets a waiting review key through.
    await new Promise(setImmediate)
  }
  const copies = await copiesAmong(campaign, sessions)
  const copied = new Set(copies.map(({ id }) => id))
  return { sessions: inOrderOfPlay(sessions.filter(({ id }) => !copied.has(id))), problems, copies }
}

/** The campaign's record: every cast that wasn't rejected, in the order of play. */
export async function ledger(campaign: CampaignFolder): Promise<LedgerLine[]> {
  const { sessions } = await allSessions(campaign)
  return sessions.flatMap((session) =>
    session.items.filter(({ row }) => isRecorded(row)).map(({ row }) => ({ session, cast: row })),
  )
}

/** Who has which colour. `sessions` are all of the campaign's, whichever of them are shown. */
export function campaignColours({ members }: Vocabulary, sessions: ReviewedSession[]): ColourOrder {
  return colourOrder(
    members.characters.map(({ name }) => name),
    sessions.flatMap(({ items }) => items.filter(({ row }) => isRecorded(row)).map(({ row }) => row.caster)),
  )
}

export function linkTo({ id, session }: Pick<ReviewedSession, 'id' | 'session'>): SessionLink {
  return { id, label: sessionLabel(session), date: session.date }
}

const PAGE_CASTS = 25
const QUOTE_CHARACTERS = 240

/** Some of these casts with their evidence, in the order given. */
export async function pageOf(
  campaign: CampaignFolder,
  lines: LedgerLine[],
  skip: number,
  size: number = PAGE_CASTS,
): Promise<CastPage> {
  const casts: ArchivedCast[] = []
  for (const { session, cast } of lines.slice(skip, skip + size)) {
    const units = await readUnits(campaign, session.id, session.session.source_digest).catch(() => [])
    const { time, quote } = evidenceOf(cast, units, (cited) =>
      rightlySpelt(cited, session.context.vocabulary.glossary),
    )
    const short = quote.length > QUOTE_CHARACTERS ? `${quote.slice(0, QUOTE_CHARACTERS)}…` : quote
    casts.push({ session: linkTo(session), cast, time, quote: short })
  }
  return { total: lines.length, page_size: PAGE_CASTS, casts }
}
