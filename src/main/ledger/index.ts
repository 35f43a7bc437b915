import { colourOrder, type ColourOrder } from '../../shared/contracts/caster-colours'
import { messageOf } from '../../shared/contracts/errors'
import { inOrderOfPlay } from '../../shared/contracts/play-order'
import type { CastRow, ReviewRow } from '../../shared/contracts/review'
import { isRecorded } from '../../shared/wording/cast-words'
import { type CampaignFolder, stampOf } from '../campaign/folder'
import { layout } from '../campaign/layout'
import { type Vocabulary, vocabularyOf } from '../campaign/vocabulary'
import { castRecords } from '../records/casts'
import type { RecordKind } from '../records/kind'
import { copiesAmong, type SessionCopy } from './evenings'
import { insightOf } from './insight'
import { type Reviewed, reviewedRecords, type ReviewedSession } from './reviewed-session'
import { sessionStamps } from './stamps'

export interface LedgerLine {
  session: ReviewedSession
  cast: CastRow
}

/** The campaign as reviewed, at one state of its folder. */
export interface Ledger {
  vocabulary: Vocabulary
  /** Every session that can be read, once each and in the order of play. */
  sessions: ReviewedSession[]
  /** Every cast that is in the record, in the order of play. */
  casts: LedgerLine[]
  /** The sessions that can't be read. An answer that could depend on one says so. */
  holes: { id: string; problem: string }[]
  copies: SessionCopy[]
  colours: ColourOrder
  /** By session, what changes whenever that session does. */
  stamps: Map<string, string>
  /** The same sessions, with another kind of record. */
  recordsOf<Fields, Row extends ReviewRow>(kind: RecordKind<Fields, Row>): Promise<Reviewed<Fields, Row>[]>
}

const SESSIONS_AT_ONCE = 16

export async function ledgerOf(campaign: CampaignFolder): Promise<Ledger> {
  const [vocabulary, stamps] = [await vocabularyOf(campaign), await sessionStamps(campaign)]
  const read = (): Promise<Ledger> => readLedger(campaign, vocabulary, stamps)
  const ledger = await campaign.cache.get(
    'ledger',
    [vocabulary, [...stamps].join(), stampOf(campaign.path(layout.notSpells))],
    read,
  )
  // A failure to read may pass with no file changing, as when a drive comes back.
  if (ledger.holes.length > 0 || ledger.sessions.some(({ problems }) => problems.length > 0))
    campaign.cache.forget('ledger')
  return ledger
}

async function readLedger(
  campaign: CampaignFolder,
  vocabulary: Vocabulary,
  stamps: Ledger['stamps'],
): Promise<Ledger> {
  const ids = [...stamps.keys()]
  const insight = await insightOf(campaign, vocabulary)
  const all: ReviewedSession[] = []
  const holes: Ledger['holes'] = []
  for (let i = 0; i < ids.length; i += SESSIONS_AT_ONCE) {
    const batch = ids.slice(i, i + SESSIONS_AT_ONCE).map((id) =>
      reviewedRecords(campaign, id, vocabulary, castRecords, insight).catch((error: unknown) => {
        holes.push({ id, problem: messageOf(error) })
        return []
      }),
    )
    all.push(...(await Promise.all(batch)).flat())
    // Lets a waiting review key through.
    await new Promise(setImmediate)
  }
  const copies = await copiesAmong(campaign, all)
  const sessions = inOrderOfPlay(all.filter(({ id }) => !copies.some((copy) => copy.id === id)))
  const casts = sessions.flatMap((session) =>
    session.items.filter(({ row }) => isRecorded(row)).map(({ row }) => ({ session, cast: row })),
  )
  const party = vocabulary.members.characters.map(({ name }) => name)
  return {
    vocabulary,
    sessions,
    casts,
    holes,
    copies,
    stamps,
    colours: colourOrder(
      party,
      casts.map(({ cast }) => cast.caster),
    ),
    recordsOf: (kind) =>
      Promise.all(sessions.map(({ id }) => reviewedRecords(campaign, id, vocabulary, kind))),
  }
}
