import type { Rerun } from '../../../shared/contracts/campaign'
import { isRecorded, sessionLabel } from '../../../shared/wording/cast-words'
import type { RunResult } from '../../../shared/contracts/run'
import type { CampaignFolder } from '../../campaign/folder'
import { updateSession } from '../../campaign/sessions'
import { offlineInputs, staleReasons } from '../../campaign/staleness'
import { vocabularyOf } from '../../campaign/vocabulary'
import { reviewedSession, type ReviewedSession } from '../../ledger/reviewed-session'
import type { RunSettings } from './chosen-pipeline'
import { runSession, type RunWatch } from './run-session'

/** Reads a session offline again, and says what that changed. Null if it had to be stale, and isn't. */
export async function rerunSession(
  campaign: CampaignFolder,
  { id, onlyIfStale }: { id: string; onlyIfStale: boolean },
  settings: RunSettings,
  watch: RunWatch,
): Promise<Rerun | null> {
  const vocabulary = await vocabularyOf(campaign)
  const before = await reviewedSession(campaign, id, vocabulary)
  const stale = staleReasons(before.session, vocabulary)
  if (onlyIfStale && stale.length === 0) return null

  // Most sessions gain nothing from one new spell, and a copy of the same run for each change would pile up.
  async function isWorthKeeping(result: RunResult): Promise<boolean> {
    if (!before.run || contentOf(result) !== contentOf(before.run)) return true
    const inputs = offlineInputs(before.session, vocabulary)
    await updateSession(campaign, id, ({ runs }) => ({
      runs: runs.map((run) => (run.id === before.session.current_run ? { ...run, inputs } : run)),
    }))
    return false
  }
  await runSession(campaign, id, { profile: null }, settings, watch, isWorthKeeping)

  const [was, is] = [spellsIn(before), spellsIn(await reviewedSession(campaign, id, vocabulary))]
  const title = sessionLabel(before.session)
  return { session: id, title, stale, casts: is.length, gained: surplus(is, was), lost: surplus(was, is) }
}

function contentOf({ manifest, artifacts, suggestions, rejected }: RunResult): string {
  return JSON.stringify([manifest.source.digest, manifest.lanes[0]?.module, artifacts, suggestions, rejected])
}

function spellsIn({ items }: ReviewedSession): string[] {
  return items.flatMap(({ row }) => (isRecorded(row) ? row.spell : []))
}

/** What is left of `names` once each of `others` has taken one of its own name away. */
function surplus(names: string[], others: string[]): string[] {
  const left = [...names]
  for (const name of others) if (left.includes(name)) left.splice(left.indexOf(name), 1)
  return left
}
