import type { ReviewRow } from '../../../shared/contracts/review'
import type { CampaignFolder } from '../../campaign/folder'
import {
  readDecisions,
  readSession,
  readSessionSource,
  withSessionLock,
  writeDecisions,
} from '../../campaign/sessions'
import { vocabularyOf } from '../../campaign/vocabulary'
import type { RecordKind, SessionContext } from '../../records/kind'
import { Decider, type DecisionChanges } from '../../review/decisions'
import { reviewedRecords } from '../../ledger/reviewed-session'

/** Each step holds the changes that reverse it. */
interface UndoHistory {
  undo: DecisionChanges[]
  redo: DecisionChanges[]
}

/** One for all of a session's kinds of record. It lasts while the campaign is open. */
export function historyOf(campaign: CampaignFolder, id: string): Promise<UndoHistory> {
  return campaign.cache.get(`history:${id}`, [], () => ({ undo: [], redo: [] }))
}

/** Gives the ids of the rows that changed, once the decisions are on disk. */
export function decideOn<Fields extends object>(
  campaign: CampaignFolder,
  id: string,
  kind: RecordKind<Fields, ReviewRow>,
  decide: (decider: Decider<Fields>, context: SessionContext) => DecisionChanges,
): Promise<string[]> {
  return withSessionLock(campaign, id, async () => {
    const { items, context } = await reviewedRecords(campaign, id, await vocabularyOf(campaign), kind)
    const decider = new Decider<Fields>(
      items,
      await readSessionSource(campaign, id),
      kind.rules(context).keyOf,
    )
    const changes = decide(decider, context)
    const history = await historyOf(campaign, id)
    history.undo.push(await save(campaign, id, changes))
    history.redo = []
    return [...changes.keys()]
  })
}

export function stepThroughHistory(
  campaign: CampaignFolder,
  id: string,
  way: 'undo' | 'redo',
): Promise<string[]> {
  return withSessionLock(campaign, id, async () => {
    const history = await historyOf(campaign, id)
    const changes = history[way].at(-1)
    if (!changes) return []
    // Saving to a session that was deleted meanwhile would leave a stray folder in its place.
    await readSession(campaign, id)
    history[way === 'undo' ? 'redo' : 'undo'].push(await save(campaign, id, changes))
    history[way].pop()
    return [...changes.keys()]
  })
}

/** A review that can't be read fails here, so it is never written over. */
async function save(
  campaign: CampaignFolder,
  id: string,
  changes: DecisionChanges,
): Promise<DecisionChanges> {
  const decisions = new Map((await readDecisions(campaign, id)).map((decision) => [decision.id, decision]))
  const reverse: DecisionChanges = new Map()
  for (const [decisionId, decision] of changes) {
    reverse.set(decisionId, decisions.get(decisionId) ?? null)
    if (decision) decisions.set(decisionId, decision)
    else decisions.delete(decisionId)
  }
  await writeDecisions(campaign, id, [...decisions.values()])
  return reverse
}
