import type { ReviewAction, ReviewView } from '../../../shared/review'
import type { CampaignFolder } from '../campaign/folder'
import {
  readDecisions,
  readSession,
  readUnits,
  sessionPath,
  withSessionLock,
  writeDecisions,
} from '../campaign/sessions'
import { vocabularyOf } from '../campaign/vocabulary'
import { type Changes, changesFor } from './decisions'
import { reviewedSession } from './reviewed-session'

/** Each step holds the changes that reverse it. */
interface History {
  undo: Changes[]
  redo: Changes[]
}

const histories = new Map<string, History>()

function historyOf(campaign: CampaignFolder, id: string): History {
  const key = sessionPath(campaign, id)
  const history = histories.get(key) ?? { undo: [], redo: [] }
  histories.set(key, history)
  return history
}

export async function viewReview(campaign: CampaignFolder, id: string): Promise<ReviewView> {
  const { entries } = await reviewedSession(campaign, id, await vocabularyOf(campaign))
  const { undo, redo } = historyOf(campaign, id)
  return {
    rows: entries.map(({ row }) => row),
    can_undo: undo.length > 0,
    can_redo: redo.length > 0,
    touched: [],
  }
}

/** It resolves only when the decision is on disk. */
export async function review(
  campaign: CampaignFolder,
  id: string,
  action: ReviewAction,
): Promise<ReviewView> {
  const touched = await withSessionLock(campaign, id, async () => {
    const history = historyOf(campaign, id)
    if (action.kind === 'undo' || action.kind === 'redo') {
      const changes = history[action.kind].at(-1)
      if (!changes) return []
      // Saving to a session that was deleted meanwhile would leave a stray folder in its place.
      await readSession(campaign, id)
      history[action.kind === 'undo' ? 'redo' : 'undo'].push(await save(campaign, id, changes))
      history[action.kind].pop()
      return [...changes.keys()]
    }
    const vocabulary = await vocabularyOf(campaign)
    const { entries, session } = await reviewedSession(campaign, id, vocabulary)
    const digest = session.source_digest
    const units = await readUnits(campaign, id, digest)
    const changes = changesFor(action, { entries, units, digest, catalog: vocabulary.catalog })
    history.undo.push(await save(campaign, id, changes))
    history.redo = []
    return [...changes.keys()]
  })
  return { ...(await viewReview(campaign, id)), touched }
}

/** A review that can't be read fails here, so it is never written over. */
async function save(campaign: CampaignFolder, id: string, changes: Changes): Promise<Changes> {
  const decisions = new Map((await readDecisions(campaign, id)).map((decision) => [decision.id, decision]))
  const reverse: Changes = new Map()
  for (const [decisionId, decision] of changes) {
    reverse.set(decisionId, decisions.get(decisionId) ?? null)
    if (decision) decisions.set(decisionId, decision)
    else decisions.delete(decisionId)
  }
  await writeDecisions(campaign, id, [...decisions.values()])
  return reverse
}
