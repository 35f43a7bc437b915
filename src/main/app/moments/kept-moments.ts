import { citedUnits, isRecorded, quoteOf } from '../../../shared/wording/cast-words'
import type { ArchivedMoment, CampaignMoments, MomentRow } from '../../../shared/contracts/moments'
import { rightlySpelt } from '../../../shared/wording/right-spellings'
import type { Unit } from '../../../shared/contracts/source'
import type { CampaignFolder } from '../../campaign/folder'
import { readUnits } from '../../campaign/sessions'
import { momentRecords } from '../../records/moments'
import { quotedLines } from '../../review/anchor'
import { allReviewed, linkTo } from '../../ledger/index'
import type { ReviewedMoments } from './session-moments'

interface ProvenMoment {
  moment: MomentRow
  /** The lines that prove it, as they were heard. For a misfit they are an earlier transcript's. */
  lines: Unit[]
}

/** What was accepted, edited or added in a session, in the order of its lines. */
export async function keptMoments(
  campaign: CampaignFolder,
  { id, session, items }: ReviewedMoments,
): Promise<ProvenMoment[]> {
  const kept: ProvenMoment[] = []
  for (const { row, anchored } of items) {
    if (!anchored || !isRecorded(row)) continue
    // A decision holds its own lines, so a campaign's moments are listed without reading its transcripts.
    const hasMoved = !row.misfit && anchored.decision.source_digest !== session.source_digest
    const lines = hasMoved
      ? citedUnits(await readUnits(campaign, id, session.source_digest), row.source_refs)
      : quotedLines(anchored.decision)
    kept.push({ moment: row, lines })
  }
  return kept
}

/** The campaign's moments, or those that mention a term. */
export async function campaignMoments(campaign: CampaignFolder, term?: string): Promise<CampaignMoments> {
  const { sessions, problems } = await allReviewed(campaign, momentRecords)
  const isWanted = ({ terms }: MomentRow): boolean => term === undefined || terms.includes(term)
  const moments: ArchivedMoment[] = []
  const waiting: CampaignMoments['waiting'] = []
  for (const reviewed of sessions) {
    const session = linkTo(reviewed)
    for (const { moment, lines } of await keptMoments(campaign, reviewed)) {
      if (isWanted(moment))
        moments.push({
          session,
          moment,
          time: lines[0]?.start ?? null,
          quote: quoteOf(rightlySpelt(lines, reviewed.context.vocabulary.glossary)),
        })
    }
    const proposals = reviewed.items.filter(({ row }) => row.status === 'suggested' && isWanted(row))
    if (proposals[0]) waiting.push({ session, count: proposals.length, first: proposals[0].row.id })
  }
  return { moments, waiting, problems: [...problems, ...sessions.flatMap((session) => session.problems)] }
}
