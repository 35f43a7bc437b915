import { quoteOf } from '../../../shared/cast-words'
import type { Caster, CastRow, CastStatus } from '../../../shared/review'
import type { SpellCast } from '../../../shared/spell-list'
import { srdSpell } from '../../modules/dnd/catalog/srd'
import type { Vocabulary } from '../campaign/vocabulary'
import { type Session, type Sighting, transcriptOf } from '../campaign/formats'
import { type Anchored, quotedLines } from './anchor'
import { resolveCaster } from './casters'
import { pairUp, sameLines } from './pairing'
import type { Opinion } from './second-opinion'

/** A row, with what it rests on. */
export interface Entry {
  row: CastRow
  /** In terms of today's transcript, where it fits. */
  cast: SpellCast
  findings: Opinion[]
  anchored: Anchored | null
}

const statusOfDecision: Record<Anchored['decision']['kind'], CastStatus> = {
  accept: 'accepted',
  reject: 'rejected',
  edit: 'edited',
  add: 'added',
  note: 'unreviewed',
  noted_suggestion: 'suggested',
}

/** Lays the decisions over a run's findings. Every decision gives a row, whatever the run found. */
export function applyReview(
  findings: readonly Opinion[],
  decisions: readonly Anchored[],
  session: Session,
  vocabulary: Vocabulary,
): Entry[] {
  const answered = answeredFindings(findings, decisions, vocabulary)
  const taken = new Set([...answered.values()].flat())
  const ids = new Set(decisions.map(({ decision }) => decision.id))
  const transcript = transcriptOf(session)

  const decided = decisions.map((anchored): Entry => {
    const { decision, misfit } = anchored
    const { cast, caster } = castToday(anchored, session, vocabulary)
    const own = answered.get(anchored) ?? []
    const quoted = misfit ? quotedLines(decision) : []
    const row: CastRow = {
      ...describe(cast, caster, vocabulary),
      id: decision.id,
      status: statusOfDecision[decision.kind],
      origin: own[0]?.origin ?? 'review',
      note: decision.note,
      misfit: misfit && { reason: misfit, quote: quoteOf(quoted), time: quoted[0]?.start ?? null },
      disagreement: own[0]?.disagreement ?? null,
    }
    return { row, cast, findings: own, anchored }
  })
  const open = findings
    .filter((finding) => !taken.has(finding))
    .map((finding): Entry => {
      let { id } = finding
      while (ids.has(id)) id += '+'
      ids.add(id)
      const { cast, origin, disagreement } = finding
      const row: CastRow = {
        ...describe(cast, resolveCaster(cast, transcript, vocabulary), vocabulary),
        id,
        status: origin === 'run' ? 'unreviewed' : 'suggested',
        origin,
        note: null,
        misfit: null,
        disagreement,
      }
      return { row, cast, findings: [finding], anchored: null }
    })

  const line = ({ row }: Entry): number => row.source_refs[0]?.start_unit_id ?? 0
  const order = new Map(findings.map((finding, i) => [finding, i]))
  const rank = ({ findings: [first] }: Entry): number => (first && order.get(first)) ?? findings.length
  return [...decided, ...open].sort((a, b) => line(a) - line(b) || rank(a) - rank(b))
}

function answeredFindings(
  findings: readonly Opinion[],
  decisions: readonly Anchored[],
  { catalog }: Vocabulary,
): Map<Anchored, Opinion[]> {
  const answered = new Map(decisions.map((anchored): [Anchored, Opinion[]] => [anchored, []]))
  let free = findings.map((finding) => ({ ...finding.cast, finding }))

  function claim(claims: (Sighting & { anchored: Anchored })[]): void {
    const pairs = pairUp(claims, free, catalog, ({ anchored }, { finding, source_refs, speaker }, score) => {
      if (anchored.decision.id === finding.id) return 4
      const apart = anchored.apart_from.some((other) => sameLines(other.source_refs, source_refs))
      const isAnswer = anchored.answers.some((answer) => sameLines(answer.source_refs, source_refs))
      const sameSpeaker = anchored.speaker === null || speaker === null || anchored.speaker === speaker
      // Lines that only lie close by are the same cast only from the same mouth.
      if ((apart && !isAnswer) || (score < 1 && !sameSpeaker)) return 0
      return score + (sameSpeaker ? 0.25 : 0) + (finding.origin === 'run' ? 0.1 : 0)
    })
    for (const [{ anchored }, { finding }] of pairs) answered.get(anchored)?.push(finding)
    const taken = new Set(pairs.values())
    free = free.filter((candidate) => !taken.has(candidate))
  }

  claim(decisions.flatMap((anchored) => anchored.answers.map((answer) => ({ ...answer, anchored }))))
  // A later run may find the cast as the reviewer corrected or added it.
  claim(
    decisions
      .filter((anchored) => answered.get(anchored)?.length === 0)
      .map((anchored) => ({
        spell: anchored.decision.cast.spell,
        source_refs: anchored.source_refs,
        anchored,
      })),
  )
  return answered
}

/** A new transcript's labels count once they are known. Until then the old transcript says who it was. */
function castToday(
  { decision, source_refs, speaker }: Anchored,
  session: Session,
  vocabulary: Vocabulary,
): { cast: SpellCast; caster: Caster } {
  const cast = { ...decision.cast, source_refs, speaker }
  const caster = resolveCaster(cast, transcriptOf(session), vocabulary)
  const followsSpeaker = speaker !== null && caster.kind === 'character'
  if (decision.source_digest === session.source_digest || followsSpeaker) return { cast, caster }
  const earlier = resolveCaster(decision.cast, transcriptOf(session, decision.source_digest), vocabulary)
  if (earlier.kind === 'unknown' && speaker !== null) return { cast, caster }
  return { cast: { ...cast, caster: earlier.name, caster_from: 'named' }, caster: earlier }
}

function describe(
  cast: SpellCast,
  caster: Caster,
  { catalog }: Vocabulary,
): Omit<CastRow, 'id' | 'status' | 'origin' | 'note' | 'misfit' | 'disagreement'> {
  const canonical = catalog.lookup(cast.spell)
  const facts = canonical === null ? null : srdSpell(canonical)
  return {
    spell: canonical ?? cast.spell,
    in_catalog: canonical !== null,
    caster,
    speaker: cast.speaker,
    level: cast.level,
    spell_level: facts?.level ?? null,
    school: facts?.school ?? null,
    confidence: cast.confidence,
    why: cast.why ?? cast.effect,
    source_refs: cast.source_refs,
  }
}
