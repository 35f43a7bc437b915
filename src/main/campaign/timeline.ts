import { type Timeline, timelineOf } from '../../shared/contracts/play-order'
import type { CampaignFolder } from './folder'
import { readSession, sessionIds } from './sessions'

/** Deleted sessions keep their places, because a change of character may point at one. */
export async function campaignTimeline(campaign: CampaignFolder): Promise<Timeline> {
  const read = await Promise.all(
    (['trash', 'sessions'] as const).flatMap((shelf) =>
      sessionIds(campaign, shelf).map((id) => readSession(campaign, id, shelf).catch(() => [])),
    ),
  )
  const sessions = [...new Map(read.flat().map((session) => [session.added_at, session])).values()]
  const details = sessions.map(({ title, number, date, added_at }) => [title, number, date, added_at]).join()
  return campaign.cache.get('timeline', [details], () => timelineOf(sessions))
}
