import type { Claim, Sighting } from '../../shared/contracts/decision'
import type { ReviewRow } from '../../shared/contracts/review'
import { quoteOf } from '../../shared/wording/cast-words'
import { type Anchored, quotedLines } from './anchor'
import { claimOf, type Finding } from './finding'
import { closeness, type KeyOf, pairUp } from './pairing'

/** What the review needs to know of one kind of record. */
export interface ReviewRules<Fields> {
  keyOf: KeyOf
  /** Whether a key is no name that the campaign knows, and so may be written in any way. */
  isUnknown?(key: string): boolean
  /** An undecided finding as it should be shown. Null leaves it out. */
  reconsider?(finding: Finding<Fields>): Finding<Fields> | null
  /** Breaks a tie between findings that fit a decision equally well. */
  isAlike(decided: Fields, found: Fields): boolean
  /** A decision's fields in terms of today's transcript. Without it, they are taken as they are stored. */
  fieldsToday?(anchored: Anchored<Fields>, finding: Finding<Fields> | undefined): Fields
}

/** A finding or a decision as it stands today, with what it rests on. */
export interface ReviewItem<Fields> {
  row: ReviewRow
  /** In terms of today's transcript, where it fits. */
  claim: Claim<Fields>
  findings: Finding<Fields>[]
  anchored: Anchored<Fields> | null
}

/** Lays the decisions over a run's findings. Every decision gives an item, whatever the run found. */
export function applyReview<Fields>(
  findings: readonly Finding<Fields>[],
  decisions: readonly Anchored<Fields>[],
  rules: ReviewRules<Fields>,
): ReviewItem<Fields>[] {
  const answered = answeredFindings(findings, decisions, rules)
  const taken = new Set([...answered.values()].flat())
  const ids = new Set(decisions.map(({ decision }) => decision.id))

  const decided = decisions.map((anchored) => decidedItem(anchored, answered.get(anchored) ?? [], rules))
  const open = withTwinsInDoubt(
    findings.filter((finding) => !taken.has(finding)),
    decisions,
    rules.keyOf,
  ).flatMap((found): ReviewItem<Fields>[] => {
    const finding = rules.reconsider ? rules.reconsider(found) : found
    if (!finding) return []
    let { id } = finding
    while (ids.has(id)) id += '+'
    ids.add(id)
    const claim = claimOf(finding)
    // A decision answers the finding as the run wrote it, so that it is known again.
    return [{ row: openRow(id, claim, finding), claim, findings: [found], anchored: null }]
  })

  const line = ({ row }: ReviewItem<Fields>): number => row.source_refs[0]?.start_unit_id ?? 0
  const order = new Map(findings.map(({ id }, i) => [id, i]))
  const rank = ({ findings: [first] }: ReviewItem<Fields>): number =>
    (first && order.get(first.id)) ?? findings.length
  return [...decided, ...open].sort((a, b) => line(a) - line(b) || rank(a) - rank(b))
}

/** An accepted claim whose line is ambiguous counts already, so one finding on its possible lines must not. */
function withTwinsInDoubt<Fields>(
  findings: Finding<Fields>[],
  decisions: readonly Anchored<Fields>[],
  keyOf: KeyOf,
): Finding<Fields>[] {
  const ambiguous = decisions.flatMap(({ decision: { verdict, claim, answers }, possible }) =>
    verdict === 'accept' && possible ? { key: answers[0]?.key ?? claim.key, source_refs: possible } : [],
  )
  const counting = findings.filter(({ origin }) => origin === 'run')
  const twins = new Set(
    pairUp(ambiguous, counting, keyOf, (_a, _b, score) => (score >= 1 ? score : 0)).values(),
  )
  const disagreement = 'It may be the one that you accepted, whose line is ambiguous'
  return findings.map((finding) =>
    twins.has(finding) ? { ...finding, origin: 'suggestion', disagreement } : finding,
  )
}

function openRow(
  id: string,
  { speaker, source_refs }: Claim,
  finding: Finding<unknown> | undefined,
): ReviewRow {
  return {
    id,
    status: finding?.origin === 'run' ? 'unreviewed' : 'suggested',
    origin: finding?.origin ?? 'review',
    speaker,
    source_refs,
    note: null,
    misfit: null,
    disagreement: finding?.disagreement ?? null,
    agreed: finding?.isAgreed ?? false,
    merged: false,
  }
}

function decidedItem<Fields>(
  anchored: Anchored<Fields>,
  findings: Finding<Fields>[],
  rules: ReviewRules<Fields>,
): ReviewItem<Fields> {
  const { decision, misfit, source_refs, speaker } = anchored
  const { verdict, changed } = decision
  const finding = (verdict === null && findings[0] && rules.reconsider?.(findings[0])) || findings[0]
  const fields = rules.fieldsToday?.(anchored, finding) ?? decision.claim.fields
  // A note alone decides nothing, so it follows the current run.
  const followsRun = finding && verdict === null && changed === null
  const claim = followsRun ? claimOf(finding) : { ...decision.claim, source_refs, speaker, fields }
  const quoted = misfit ? quotedLines(decision) : []
  const row: ReviewRow = {
    ...openRow(decision.id, claim, finding),
    ...(verdict && { status: verdict === 'reject' ? 'rejected' : (changed ?? 'accepted') }),
    note: decision.note,
    misfit: misfit && { reason: misfit, quote: quoteOf(quoted), time: quoted[0]?.start ?? null },
    merged: decision.parts !== undefined,
  }
  return { row, claim, findings, anchored }
}

function answeredFindings<Fields>(
  findings: readonly Finding<Fields>[],
  decisions: readonly Anchored<Fields>[],
  rules: ReviewRules<Fields>,
): Map<Anchored<Fields>, Finding<Fields>[]> {
  const answered = new Map(decisions.map((anchored) => [anchored, new Array<Finding<Fields>>()]))
  let free = findings
  const agreement = (a: Sighting, b: Sighting): number =>
    a.key === b.key || rules.keyOf(a.key) === rules.keyOf(b.key) ? closeness(a.source_refs, b.source_refs) : 0

  function answer(sought: (Sighting & { anchored: Anchored<Fields> })[], wasDecidedOn: boolean): void {
    const pairs = pairUp(sought, free, rules.keyOf, ({ anchored }, finding, score) => {
      if (wasDecidedOn && anchored.decision.id === finding.id) return 4
      const apart = Math.max(0, ...anchored.apart_from.map((other) => agreement(other, finding)))
      if (apart > score || (apart === score && !wasDecidedOn)) return 0
      const sameSpeaker =
        anchored.speaker === null || finding.speaker === null || anchored.speaker === finding.speaker
      // Lines that only lie close by are the same thing only from the same mouth.
      if (score < 1 && !sameSpeaker) return 0
      const isAlike = rules.isAlike(anchored.decision.claim.fields, finding.fields)
      return score + (sameSpeaker ? 0.25 : 0) + (finding.origin === 'run' ? 0.1 : 0) + (isAlike ? 0.01 : 0)
    })
    for (const [{ anchored }, finding] of pairs) answered.get(anchored)?.push(finding)
    const taken = new Set(pairs.values())
    free = free.filter((finding) => !taken.has(finding))
  }

  answer(
    decisions.flatMap((anchored) => anchored.answers.map((sighting) => ({ ...sighting, anchored }))),
    true,
  )
  // A later run may find it as the reviewer corrected or added it.
  answer(
    decisions
      .map((anchored) => ({ key: anchored.decision.claim.key, source_refs: anchored.source_refs, anchored }))
      .filter(
        (corrected) =>
          !answered.get(corrected.anchored)?.some((finding) => agreement(corrected, finding) > 0),
      ),
    false,
  )
  // A name that has left the catalog no longer ties a decision to the same words as a run now writes them.
  const unknown = <T extends Sighting>(sighting: T): (T & { own: T })[] =>
    rules.isUnknown?.(sighting.key) ? [{ ...sighting, key: '', own: sighting }] : []
  const unanswered = decisions
    .filter((anchored) => answered.get(anchored)?.length === 0)
    .flatMap((anchored) =>
      unknown({ key: anchored.decision.claim.key, source_refs: anchored.source_refs, anchored }),
    )
  const onSameLines = pairUp(unanswered, free.flatMap(unknown), String, (_a, _b, score) =>
    score >= 1 ? score : 0,
  )
  for (const [{ anchored }, { own }] of onSameLines) answered.get(anchored)?.push(own)
  return answered
}
