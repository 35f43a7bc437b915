import { messageOf } from '../../../shared/errors'
import type { RunResult } from '../../../shared/run'
import type { CampaignFolder } from '../campaign/folder'
import { type Decision, type Session, transcriptOf } from '../campaign/formats'
import { readDecisions, readRun, readSession } from '../campaign/sessions'
import type { Vocabulary } from '../campaign/vocabulary'
import { anchorDecisions } from './anchor'
import { resolveCaster } from './casters'
import { applyReview, type Entry } from './layer'
import { withSecondOpinion } from './second-opinion'

/** A session's current run with its review applied. */
export interface ReviewedSession {
  id: string
  session: Session
  run: RunResult | null
  entries: Entry[]
  /** Its files that couldn't be read. What is shown lacks their part. */
  problems: string[]
}

const latest = new WeakMap<Session, { inputs: unknown[]; reviewed: ReviewedSession }>()

export async function reviewedSession(
  campaign: CampaignFolder,
  id: string,
  vocabulary: Vocabulary,
): Promise<ReviewedSession> {
  const session = await readSession(campaign, id)
  const problems: string[] = []
  const reported = (error: unknown): null => {
    problems.push(messageOf(error))
    return null
  }
  const runNamed = async (runId: string | null): Promise<RunResult | null> =>
    runId === null ? null : readRun(campaign, id, runId).catch(reported)
  const run = await runNamed(session.current_run)
  const other = await runNamed(otherExtractorsRun(session))
  const decisions: Decision[] = (await readDecisions(campaign, id).catch(reported)) ?? []

  // Unchanged files are read as the very same objects.
  const inputs = [vocabulary, run, other, decisions.length > 0 && decisions, problems.join()]
  const known = latest.get(session)
  if (known?.inputs.every((input, i) => input === inputs[i])) return known.reviewed

  const findings = run
    ? withSecondOpinion(run, other, vocabulary.catalog, (cast) =>
        resolveCaster(cast, transcriptOf(session), vocabulary),
      )
    : []
  const anchored = await anchorDecisions(campaign, id, session, decisions).catch(reported)
  const reviewed = {
    id,
    session,
    run,
    entries: applyReview(findings, anchored ?? [], session, vocabulary),
    problems,
  }
  if (anchored) latest.set(session, { inputs, reviewed })
  return reviewed
}

function otherExtractorsRun({ runs, current_run, source_digest }: Session): string | null {
  const current = runs.find(({ id }) => id === current_run)
  const isOther = ({ model }: Session['runs'][number]): boolean =>
    (model === null) !== (current?.model === null)
  return (current && runs.findLast((run) => run.source_digest === source_digest && isOther(run))?.id) ?? null
}
