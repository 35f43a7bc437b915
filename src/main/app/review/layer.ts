import { quoteOf } from '../../../shared/cast-words'
import type { Caster, CastRow, CastStatus } from '../../../shared/review'
import type { SpellCast } from '../../../shared/spell-list'
import { srdSpell } from '../../modules/dnd/catalog/srd'
import type { Vocabulary } from '../campaign/vocabulary'
import {
  type Decision,
  type Session,
  type Sighting,
  type Transcript,
  transcriptOf,
} from '../campaign/formats'
import { type Anchored, quotedLines } from './anchor'
import { isNumberedLabel, resolveCaster } from './casters'
import { closeness, pairUp, spellKey } from './pairing'
import type { Opinion } from './second-opinion'

/** A row, with what it rests on. */
export interface Entry {
  row: CastRow
  /** In terms of today's transcript, where it fits. */
  cast: SpellCast
  findings: Opinion[]
  anchored: Anchored | null
}

interface Attributed {
  cast: SpellCast
  caster: Caster
}

const statusOfVerdict: Record<Exclude<Decision['kind'], 'note'>, CastStatus> = {
  accept: 'accepted',
  reject: 'rejected',
  edit: 'edited',
  add: 'added',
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
  const transcript = withFormerSpeakers(session)
  const asFound = ({ cast }: Opinion): Attributed => ({
    cast,
    caster: resolveCaster(cast, transcript, vocabulary),
  })

  const decided = decisions.map((anchored): Entry => {
    const { decision, misfit } = anchored
    const own = answered.get(anchored) ?? []
    const [finding] = own
    let today = castToday(anchored, session, transcript, vocabulary)
    // A note decides nothing, and accepting a cast of nobody's doesn't say that it must stay so.
    if (finding && decision.kind === 'note') today = asFound(finding)
    else if (finding && decision.cast.caster_from === null && today.caster.kind === 'unknown') {
      const { caster, caster_from, speaker } = finding.cast
      today = { cast: { ...today.cast, caster, caster_from, speaker }, caster: asFound(finding).caster }
    }
    const quoted = misfit ? quotedLines(decision) : []
    const row: CastRow = {
      ...describe(today, vocabulary),
      id: decision.id,
      status: decision.kind === 'note' ? openStatus(finding) : statusOfVerdict[decision.kind],
      origin: finding?.origin ?? 'review',
      note: decision.note,
      misfit: misfit && { reason: misfit, quote: quoteOf(quoted), time: quoted[0]?.start ?? null },
      disagreement: finding?.disagreement ?? null,
    }
    return { row, cast: today.cast, findings: own, anchored }
  })
  const open = findings
    .filter((finding) => !taken.has(finding))
    .map((finding): Entry => {
      let { id } = finding
      while (ids.has(id)) id += '+'
      ids.add(id)
      const row: CastRow = {
        ...describe(asFound(finding), vocabulary),
        id,
        status: openStatus(finding),
        origin: finding.origin,
        note: null,
        misfit: null,
        disagreement: finding.disagreement,
      }
      return { row, cast: finding.cast, findings: [finding], anchored: null }
    })

  const line = ({ row }: Entry): number => row.source_refs[0]?.start_unit_id ?? 0
  const order = new Map(findings.map((finding, i) => [finding, i]))
  const rank = ({ findings: [first] }: Entry): number => (first && order.get(first)) ?? findings.length
  return [...decided, ...open].sort((a, b) => line(a) - line(b) || rank(a) - rank(b))
}

function openStatus(finding: Opinion | undefined): CastStatus {
  return finding?.origin === 'run' ? 'unreviewed' : 'suggested'
}

/** A decision may name a player whom only an earlier transcript had as a label. */
function withFormerSpeakers(session: Session): Transcript {
  const transcript = transcriptOf(session)
  const former = session.transcripts
    .flatMap((other) => (other === transcript ? [] : other.speakers))
    .filter(({ label }) => !isNumberedLabel(label))
  return { ...transcript, speakers: [...transcript.speakers, ...former] }
}

function answeredFindings(
  findings: readonly Opinion[],
  decisions: readonly Anchored[],
  { catalog }: Vocabulary,
): Map<Anchored, Opinion[]> {
  const answered = new Map(decisions.map((anchored): [Anchored, Opinion[]] => [anchored, []]))
  let free = findings.map((finding) => ({
    spell: finding.cast.spell,
    source_refs: finding.cast.source_refs,
    finding,
  }))
  const agreement = (a: Sighting, b: Sighting): number =>
    a.spell === b.spell || spellKey(catalog, a.spell) === spellKey(catalog, b.spell)
      ? closeness(a.source_refs, b.source_refs)
      : 0

  function claim(claims: (Sighting & { anchored: Anchored })[], wasDecidedOn: boolean): void {
    const pairs = pairUp(claims, free, catalog, ({ anchored }, { finding }, score) => {
      if (wasDecidedOn && anchored.decision.id === finding.id) return 4
      const { cast } = finding
      const apart = Math.max(0, ...anchored.apart_from.map((other) => agreement(other, cast)))
      if (apart > score || (apart === score && !wasDecidedOn)) return 0
      const sameSpeaker =
        anchored.speaker === null || cast.speaker === null || anchored.speaker === cast.speaker
      // Lines that only lie close by are the same cast only from the same mouth.
      if (score < 1 && !sameSpeaker) return 0
      const sameCaster = cast.caster === anchored.decision.cast.caster
      return score + (sameSpeaker ? 0.25 : 0) + (finding.origin === 'run' ? 0.1 : 0) + (sameCaster ? 0.01 : 0)
    })
    for (const [{ anchored }, { finding }] of pairs) answered.get(anchored)?.push(finding)
    const taken = new Set(pairs.values())
    free = free.filter((candidate) => !taken.has(candidate))
  }

  claim(
    decisions.flatMap((anchored) => anchored.answers.map((answer) => ({ ...answer, anchored }))),
    true,
  )
  // A later run may find the cast as the reviewer corrected or added it.
  claim(
    decisions
      .map((anchored) => ({
        spell: anchored.decision.cast.spell,
        source_refs: anchored.source_refs,
        anchored,
      }))
      .filter(
        (corrected) => !answered.get(corrected.anchored)?.some(({ cast }) => agreement(corrected, cast) > 0),
      ),
    false,
  )
  return answered
}

/** A new transcript's labels count once they are known. Until then the old transcript says who it was. */
function castToday(
  { decision, source_refs, speaker }: Anchored,
  session: Session,
  transcript: Transcript,
  vocabulary: Vocabulary,
): Attributed {
  const cast = { ...decision.cast, source_refs, speaker }
  const caster = resolveCaster(cast, transcript, vocabulary)
  const followsSpeaker = speaker !== null && caster.kind === 'character'
  if (decision.source_digest === session.source_digest || followsSpeaker) return { cast, caster }
  const earlier = resolveCaster(decision.cast, transcriptOf(session, decision.source_digest), vocabulary)
  const isSame = earlier.kind === caster.kind && earlier.name === caster.name
  if (speaker !== null && (isSame || earlier.kind === 'unknown')) return { cast, caster }
  const caster_from = earlier.name === null && cast.caster_from !== 'named' ? null : 'named'
  return { cast: { ...cast, caster: earlier.name, caster_from }, caster: earlier }
}

function describe(
  { cast, caster }: Attributed,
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
