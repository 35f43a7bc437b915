import type { ArchivedCast, CastPage, SessionLink } from '../../shared/contracts/archive'
import type { ArchivedMoment } from '../../shared/contracts/moments'
import { citedUnits, evidenceOf, isRecorded, quoteOf, sessionLabel } from '../../shared/wording/cast-words'
import { rightlySpelt } from '../../shared/wording/right-spellings'
import type { CampaignFolder } from '../campaign/folder'
import { transcriptOf } from '../campaign/formats'
import { readUnits, type StoredSession } from '../campaign/sessions'
import { momentRecords } from '../records/moments'
import { quotedLines } from '../review/anchor'
import type { Ledger, LedgerLine } from '.'

export function linkTo({ id, session }: StoredSession): SessionLink {
  const { coarse_times } = transcriptOf(session)
  return { id, label: sessionLabel(session), date: session.date, ...(coarse_times && { coarse_times }) }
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
    const { time, quote } = await readUnits(campaign, session.id, session.session.source_digest).then(
      (units) => evidenceOf(cast, units, (cited) => rightlySpelt(cited, session.context.vocabulary.glossary)),
      () => ({ time: null, quote: "(Its transcript can't be read.)" }),
    )
    const short = quote.length > QUOTE_CHARACTERS ? `${quote.slice(0, QUOTE_CHARACTERS)}…` : quote
    casts.push({ session: linkTo(session), cast, time, quote: short })
  }
  return { total: lines.length, page_size: PAGE_CASTS, casts }
}

/** The moments that were accepted, edited or added, with their evidence, in the order of play. */
export async function keptMoments(campaign: CampaignFolder, ledger: Ledger): Promise<ArchivedMoment[]> {
  const kept: ArchivedMoment[] = []
  for (const { id, session, items } of await ledger.recordsOf(momentRecords)) {
    for (const { row, anchored } of items) {
      if (!anchored || !isRecorded(row)) continue
      // A decision holds its own lines, so a campaign's moments are listed without reading its transcripts.
      const hasMoved = !row.misfit && anchored.decision.source_digest !== session.source_digest
      const lines = hasMoved
        ? citedUnits(await readUnits(campaign, id, session.source_digest), row.source_refs)
        : quotedLines(anchored.decision)
      const quote = quoteOf(rightlySpelt(lines, ledger.vocabulary.glossary))
      kept.push({ session: linkTo({ id, session }), moment: row, time: lines[0]?.start ?? null, quote })
    }
  }
  return kept
}
