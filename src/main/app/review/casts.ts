import type { ReviewAction, ReviewView } from '../../../shared/contracts/review'
import { CampaignFolder } from '../../campaign/folder'
import { vocabularyOf } from '../../campaign/vocabulary'
import { castRecords } from '../../records/casts'
import { castChanges } from '../../records/casts/actions'
import { decideOn, historyOf, stepThroughHistory } from './review'
import { reviewedSession } from '../../ledger/reviewed-session'

export async function viewCasts(
  campaign: CampaignFolder,
  id: string,
  touched: string[] = [],
): Promise<ReviewView> {
  const { items } = await reviewedSession(campaign, id, await vocabularyOf(campaign))
  const { undo, redo } = await historyOf(campaign, id)
  return { rows: items.map(({ row }) => row), can_undo: undo.length > 0, can_redo: redo.length > 0, touched }
}

/** It resolves only when the decision is on disk. */
export async function reviewCasts(
  campaign: CampaignFolder,
  id: string,
  action: ReviewAction,
): Promise<ReviewView> {
  const touched = await (action.kind === 'undo' || action.kind === 'redo'
    ? stepThroughHistory(campaign, id, action.kind)
    : decideOn(campaign, id, castRecords, (decider, context) => castChanges(action, decider, context)))
  return viewCasts(campaign, id, touched)
}
