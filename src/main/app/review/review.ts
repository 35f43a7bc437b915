import type { Decision } from '../../../shared/contracts/decision'
import type { ReviewRow } from '../../../shared/contracts/review'
import { counted } from '../../../shared/text/names'
import { sessionLabel } from '../../../shared/wording/cast-words'
import type { CampaignFolder } from '../../campaign/folder'
import { type Reversal, withHistory } from '../../campaign/history'
import { readDecisions, writeDecisions } from '../../campaign/reviews'
import { readSession, readSessionSource, withSessionLock } from '../../campaign/sessions'
import { vocabularyOf } from '../../campaign/vocabulary'
import { lastInsight } from '../../ledger/insight'
import { reviewedRecords } from '../../ledger/reviewed-session'
import type { RecordKind, SessionContext } from '../../records/kind'
import { Decider, type DecisionChanges } from '../../review/decisions'

/** Gives the ids of the rows that changed, once the decisions are on disk. */
export function decideOn<Fields extends object>(
  campaign: CampaignFolder,
  id: string,
  kind: RecordKind<Fields, ReviewRow>,
  decide: (decider: Decider<Fields>, context: SessionContext) => DecisionChanges,
): Promise<string[]> {
  return withHistory(campaign, (history) =>
    withSessionLock(campaign, id, async () => {
      const vocabulary = await vocabularyOf(campaign)
      const { items, context } = await reviewedRecords(
        campaign,
        id,
        vocabulary,
        kind,
        await lastInsight(campaign, vocabulary),
      )
      const source = await readSessionSource(campaign, id)
      const changes = decide(new Decider<Fields>(items, source, kind.rules(context).keyOf), context)
      const label = `${counted(changes.size, 'decision')} in “${sessionLabel(context.session)}”`
      history.add(label, await save(campaign, id, changes), id)
      return [...changes.keys()]
    }),
  )
}

/** A review that can't be read fails here, so it is never written over. */
async function save(campaign: CampaignFolder, id: string, changes: DecisionChanges): Promise<Reversal> {
  const decisions = new Map<string, Decision>(
    (await readDecisions(campaign, id)).map((decision) => [decision.id, decision]),
  )
  const earlier: DecisionChanges = new Map(
    [...changes.keys()].map((key) => [key, decisions.get(key) ?? null]),
  )
  for (const [key, decision] of changes) {
    if (decision) decisions.set(key, decision)
    else decisions.delete(key)
  }
  await writeDecisions(campaign, id, [...decisions.values()])
  return () =>
    withSessionLock(campaign, id, async () => {
      // Saving to a session that was deleted meanwhile would leave a stray folder in its place.
      await readSession(campaign, id)
      return { touched: [...changes.keys()], reverse: await save(campaign, id, earlier) }
    })
}
