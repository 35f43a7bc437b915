import type { CampaignMoments, MomentRow } from '../../../shared/contracts/moments'
import type { CampaignFolder } from '../../campaign/folder'
import { ledgerOf } from '../../ledger'
import { keptMoments, linkTo } from '../../ledger/evidence'
import { momentRecords } from '../../records/moments'

/** The campaign's moments, or those that mention a term. */
export async function campaignMoments(campaign: CampaignFolder, term?: string): Promise<CampaignMoments> {
  const ledger = await ledgerOf(campaign)
  const sessions = await ledger.recordsOf(momentRecords)
  const isWanted = ({ terms }: MomentRow): boolean => term === undefined || terms.includes(term)
  return {
    moments: (await keptMoments(campaign, ledger)).filter(({ moment }) => isWanted(moment)),
    waiting: sessions.flatMap((session) => {
      const proposals = session.items.filter(({ row }) => row.status === 'suggested' && isWanted(row))
      return proposals[0]
        ? { session: linkTo(session), count: proposals.length, first: proposals[0].row.id }
        : []
    }),
    problems: [
      ...ledger.holes.map(({ problem }) => problem),
      ...sessions.flatMap(({ problems }) => problems),
    ],
  }
}
