import type { Handlers } from '../../../shared/ipc/request'
import type { reviewRequests } from '../../../shared/ipc/review-requests'
import type { CampaignFolder } from '../../campaign/folder'
import { updateSession } from '../../campaign/sessions'
import { reviewCasts, viewCasts } from './casts'
import { finishReview, otherMentions } from './finish'
import { decideGroup, queueRows, reviewQueue } from './queue'

export const reviewHandlers: Handlers<typeof reviewRequests, CampaignFolder> = {
  'review.view': (campaign, { id }) => viewCasts(campaign, id),
  'review.mentions': (campaign, { id }) => otherMentions(campaign, id),
  'review.finish': finishReview,
  'review.reopen': (campaign, { id }) => updateSession(campaign, id, () => ({ done_on: undefined })),
  'queue.groups': reviewQueue,
  'queue.rows': queueRows,
  'queue.decide': decideGroup,
  'review.act': (campaign, { id, action }) => reviewCasts(campaign, id, action),
}
