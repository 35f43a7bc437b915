import { attempted } from '../../shared/contracts/errors'
import type { CastRow, ReviewRow } from '../../shared/contracts/review'
import type { RunResult } from '../../shared/contracts/run'
import { CampaignFolder } from '../campaign/folder'
import type { Session } from '../campaign/formats'
import { readDecisions } from '../campaign/reviews'
import { readRun, readSession } from '../campaign/sessions'
import type { Vocabulary } from '../campaign/vocabulary'
import { castRecords } from '../records/casts'
import type { CastFields } from '../records/casts/fields'
import type { RecordKind, SessionContext } from '../records/kind'
import type { Anchored } from '../review/anchor'
import { applyReview, type ReviewItem } from '../review/layer'
import { storedShape } from '../storage/stored-format'
import { anchorDecisions } from './anchoring'

/** One kind of a session's records: its runs' findings with the review applied. */
export interface Reviewed<Fields, Row extends ReviewRow> {
  id: string
  session: Session
  context: SessionContext
  /** The first of the runs that this kind shows. */
  run: RunResult | null
  items: (ReviewItem<Fields> & { row: Row })[]
  /** Its files that couldn't be read. What is shown lacks their part. */
  problems: string[]
}

export type ReviewedSession = Reviewed<CastFields, CastRow>

export function reviewedSession(
  campaign: CampaignFolder,
  id: string,
  vocabulary: Vocabulary,
): Promise<ReviewedSession> {
  return reviewedRecords(campaign, id, vocabulary, castRecords)
}

export async function reviewedRecords<Fields, Row extends ReviewRow>(
  campaign: CampaignFolder,
  id: string,
  vocabulary: Vocabulary,
  kind: RecordKind<Fields, Row>,
): Promise<Reviewed<Fields, Row>> {
  const session = await readSession(campaign, id)
  const problems: string[] = []
  const runs: (RunResult | null)[] = []
  for (const runId of kind.runsShown(session)) {
    runs.push(runId === null ? null : await attempted(readRun(campaign, id, runId), problems))
  }
  const anchored = await attempted(anchoredReview(campaign, id, session, kind), problems)

  // Unchanged files are read as the very same objects.
  const inputs = [session, vocabulary, ...runs, anchored, problems.join()]
  return campaign.cache.get(`reviewed:${kind.name}:${id}`, inputs, () => {
    const context = { session, vocabulary, party: vocabulary.partyIn(session) }
    const items = applyReview(kind.findings(runs, context), anchored ?? [], kind.rules(context)).map(
      (item) => ({
        ...item,
        row: kind.row(item, context),
      }),
    )
    return { id, session, context, run: runs[0] ?? null, items, problems }
  })
}

async function anchoredReview<Fields>(
  campaign: CampaignFolder,
  id: string,
  session: Session,
  { name, fieldsSchema, spokenName }: RecordKind<Fields, ReviewRow>,
): Promise<Anchored<Fields>[]> {
  const stored = await readDecisions(campaign, id)
  return campaign.cache.get(
    `anchored:${name}:${id}`,
    [stored.length > 0 && stored, session.source_digest],
    () => {
      const decisions = stored
        .filter(({ claim }) => claim.kind === name)
        .map(({ claim, ...decision }) => {
          const fields = storedShape(
            fieldsSchema,
            claim.fields,
            `sessions/${id}/review.json, decision "${decision.id}"`,
          )
          return { ...decision, claim: { ...claim, fields } }
        })
      return anchorDecisions(campaign, id, session, decisions, spokenName)
    },
  )
}
