import type { MomentAction, MomentsView } from '../../../shared/contracts/moments'
import type { CampaignFolder } from '../../campaign/folder'
import { vocabularyOf } from '../../campaign/vocabulary'
import { reviewedRecords } from '../../ledger/reviewed-session'
import { momentRecords } from '../../records/moments'
import { momentChanges } from '../../records/moments/actions'
import { decideOn } from '../review/review'

export async function viewMoments(
  campaign: CampaignFolder,
  id: string,
  touched: string[] = [],
): Promise<MomentsView> {
  const { items, stranded, problems } = await reviewedRecords(
    campaign,
    id,
    await vocabularyOf(campaign),
    momentRecords,
  )
  return { rows: items.map(({ row }) => row), touched, stranded, problems }
}

/** It resolves only when the decision is on disk. */
export async function reviewMoments(
  campaign: CampaignFolder,
  id: string,
  action: MomentAction,
): Promise<MomentsView> {
  const touched = await decideOn(campaign, id, momentRecords, (decider) => momentChanges(action, decider))
  return viewMoments(campaign, id, touched)
}
