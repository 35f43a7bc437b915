import { groupBy } from '../../shared/group-by'
import { compareText } from '../../shared/text/names'
import type { CampaignFolder } from '../campaign/folder'
import { partsOf, transcriptOf } from '../campaign/formats'
import { readDecisions, readUnits, type StoredSession } from '../campaign/sessions'
import { holdsSpeechOf } from '../review/same-recording'

/** A session whose recording another holds too, as a sync or a restore may leave it. It counts for nothing. */
export interface SessionCopy extends StoredSession {
  original: StoredSession
}

/** Whether the session shows this transcript's recording today. One that it had by mistake doesn't count. */
export async function holdsRecording(
  campaign: CampaignFolder,
  { id, session }: StoredSession,
  digest: string,
): Promise<boolean> {
  const current = transcriptOf(session)
  if ([current, ...current.parts].some((held) => held.digest === digest)) return true
  if (!session.transcripts.some((earlier) => earlier.digest === digest)) return false
  const compare = async (): Promise<boolean> =>
    holdsSpeechOf(await readUnits(campaign, id, current.digest), await readUnits(campaign, id, digest))
  return campaign.cache.get(`holds:${current.digest}:${digest}`, [], compare).catch(() => false)
}

export async function copiesAmong(
  campaign: CampaignFolder,
  sessions: readonly StoredSession[],
): Promise<SessionCopy[]> {
  const holders = groupBy(
    sessions.flatMap((holder) => holder.session.transcripts.map(({ digest }) => ({ digest, holder }))),
    ({ digest }) => digest,
  )
  const recordingsOf = ({ session }: StoredSession): string[] =>
    partsOf(transcriptOf(session)).map(({ digest }) => digest)
  const holds = async (holder: StoredSession, other: StoredSession): Promise<boolean> =>
    (await Promise.all(recordingsOf(other).map((digest) => holdsRecording(campaign, holder, digest)))).every(
      Boolean,
    )

  const originals = new Map<StoredSession, StoredSession>()
  for (const each of sessions) {
    for (const { holder } of holders.get(recordingsOf(each)[0] ?? '') ?? []) {
      if (holder === each || originals.has(holder) || !(await holds(holder, each))) continue
      if ((await holds(each, holder)) && !(await outranks(campaign, holder, each))) continue
      originals.set(each, holder)
      break
    }
  }
  return [...originals].map(([{ id, session }, first]) => {
    let original = first
    for (let next = originals.get(original); next; next = originals.get(original)) original = next
    return { id, session, original }
  })
}

/** Of two that are the same, the one with more of a review stays in sight. */
async function outranks(campaign: CampaignFolder, a: StoredSession, b: StoredSession): Promise<boolean> {
  const decided = async ({ id }: StoredSession): Promise<number> =>
    (await readDecisions(campaign, id).catch(() => [])).length
  const order =
    (await decided(b)) - (await decided(a)) ||
    Number(b.session.current_run !== null) - Number(a.session.current_run !== null) ||
    compareText(a.session.added_at, b.session.added_at) ||
    compareText(a.id, b.id)
  return order < 0
}
