import { type CampaignFolder, stampOf } from '../campaign/folder'
import { layout } from '../campaign/layout'
import { sessionPath } from '../campaign/sessions'
import { namesIn, versionsOf } from '../campaign/sync-copies'
import { digestOf } from '../encoding/digest'
import { ledgerOf } from '.'

/** The sessions that have changed since the last call. Null if anything else has too, such as the party. */
export async function changedSessions(campaign: CampaignFolder): Promise<string[] | null> {
  const last = await campaign.cache.get('last-look', [], () => ({
    rest: '',
    stamps: new Map<string, string>(),
  }))
  const { holes, copies, sessions, stamps, vocabulary } = await ledgerOf(campaign)
  const others = [
    ...['', 'trash', layout.catalogDraft].map((name) => stampOf(campaign.path(name))),
    ...[...holes, ...copies].map(({ id }) => `no ${id}`),
    ...sessions.flatMap(({ id }) => versionsOf('review.json', namesIn(sessionPath(campaign, id)))),
  ]
  const rest = digestOf([vocabulary.stamp, ...others, ...stamps.keys()].join())
  const changed =
    rest === last.rest
      ? [...stamps].flatMap(([id, stamp]) => (last.stamps.get(id) === stamp ? [] : id))
      : null
  Object.assign(last, { rest, stamps })
  return changed
}
