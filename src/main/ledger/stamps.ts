import { type CampaignFolder, stampOf } from '../campaign/folder'
import { layout } from '../campaign/layout'
import { readSession, sessionIds, sessionPath, unitsFile } from '../campaign/sessions'
import { vocabularyOf } from '../campaign/vocabulary'
import { digestOf } from '../encoding/digest'

/** For each session, a stamp that changes when anything that it shows does, whoever changed it. */
export async function sessionStamps(campaign: CampaignFolder): Promise<Map<string, string>> {
  const stamps = new Map<string, string>()
  for (const [i, id] of sessionIds(campaign).entries()) {
    const session = await readSession(campaign, id).catch(() => null)
    const shown = session ? [`runs/${session.current_run}.json`, unitsFile(session.source_digest)] : []
    const files = ['', 'session.json', 'review.json', ...shown]
    stamps.set(id, files.map((file) => stampOf(sessionPath(campaign, id, file))).join())
    if (i % 32 === 31) await new Promise(setImmediate)
  }
  return stamps
}

/** The sessions that have changed since the last call. Null if anything else has too, such as the party. */
export async function changedSessions(campaign: CampaignFolder): Promise<string[] | null> {
  const last = await campaign.cache.get('last-look', [], () => ({
    rest: '',
    stamps: new Map<string, string>(),
  }))
  const stamps = await sessionStamps(campaign)
  const others = ['', 'trash', layout.catalogDraft].map((name) => stampOf(campaign.path(name)))
  const rest = digestOf([(await vocabularyOf(campaign)).stamp, ...others, ...stamps.keys()].join())
  const changed =
    rest === last.rest
      ? [...stamps].flatMap(([id, stamp]) => (last.stamps.get(id) === stamp ? [] : id))
      : null
  Object.assign(last, { rest, stamps })
  return changed
}
