import type { MomentAction, MomentRow, MomentsView } from '../../../shared/contracts/moments'
import type { CampaignFolder } from '../../campaign/folder'
import { vocabularyOf } from '../../campaign/vocabulary'
import { momentRecords } from '../../records/moments'
import { momentChanges } from '../../records/moments/actions'
import type { MomentFields } from '../../records/moments/fields'
import { decideOn } from '../review/review'
import { type Reviewed, reviewedRecords } from '../../ledger/reviewed-session'

export type ReviewedMoments = Reviewed<MomentFields, MomentRow>

/** A session's moments in the order of their lines, with its proposals and what was rejected. */
export async function reviewedMoments(campaign: CampaignFolder, id: string): Promise<ReviewedMoments> {
  return reviewedRecords(campaign, id, await vocabularyOf(campaign), momentRecords)
}

export async function viewMoments(
  campaign: CampaignFolder,
  id: string,
  touched: string[] = [],
): Promise<MomentsView> {
  const { items, problems } = await reviewedMoments(campaign, id)
  return { rows: items.map(({ row }) => row), touched, problems }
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
