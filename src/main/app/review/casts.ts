import type { ReviewAction, ReviewView } from '../../../shared/contracts/review'
import { isDecided } from '../../../shared/wording/cast-words'
import { CampaignFolder } from '../../campaign/folder'
import { historyOf, withHistory } from '../../campaign/history'
import { vocabularyOf } from '../../campaign/vocabulary'
import { reviewedInPassing, reviewedSession } from '../../ledger/reviewed-session'
import { castRecords } from '../../records/casts'
import { castChanges } from '../../records/casts/actions'
import { decideOn } from './review'

export async function viewCasts(
  campaign: CampaignFolder,
  id: string,
  touched?: string[],
): Promise<ReviewView> {
  const vocabulary = await vocabularyOf(campaign)
  const { items } = await (touched ? reviewedInPassing : reviewedSession)(campaign, id, vocabulary)
  const history = await historyOf(campaign)
  const can = (way: 'undo' | 'redo'): boolean => history.find({ way, session: id }) !== undefined
  return {
    rows: items.map(({ row }) => row),
    can_undo: can('undo'),
    can_redo: can('redo'),
    touched: touched ?? [],
  }
}

/** It resolves only when the decision is on disk. */
export async function reviewCasts(
  campaign: CampaignFolder,
  id: string,
  action: ReviewAction,
): Promise<ReviewView> {
  const { kind } = action
  if (kind === 'undo' || kind === 'redo') {
    const step = await withHistory(campaign, (history) => history.step({ way: kind, session: id }))
    return viewCasts(campaign, id, step?.touched)
  }
  const touched = await decideOn(campaign, id, castRecords, (decider, context) =>
    castChanges(action, decider, context),
  )
  return viewCasts(campaign, id, touched)
}

/** Decides those of the rows that still wait. Another decision may have settled one since it was shown. */
export async function decideWaiting(
  campaign: CampaignFolder,
  id: string,
  kind: 'accept' | 'reject',
  shown: readonly string[],
): Promise<void> {
  const { rows } = await viewCasts(campaign, id, [])
  const ids = rows.filter((row) => !isDecided(row) && shown.includes(row.id)).map((row) => row.id)
  if (ids.length > 0) await reviewCasts(campaign, id, { kind, ids })
}
