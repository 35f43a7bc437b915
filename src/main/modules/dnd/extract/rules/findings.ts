import type { Party } from '../../../../../shared/party'
import type { Unit, UnitRange } from '../../../../../shared/source'
import type { SpellCast, Suggestion } from '../../../../../shared/spell-list'
import { type Reading, readSource } from './candidates'
import { attribute, type Attribution } from './casters'
import type { Cue } from './cues'
import { decide, type Verdict } from './decide'
import { explain, leadIn } from './explain'
import type { UnknownName } from './mentions'
import { levelIn, readSurroundings } from './surroundings'
import { Mark } from './transcript'
import type { Vocabulary } from './vocabulary'
import { calibrated, type Weights } from './weigh'

/** `unitId` is where the spell is named, which decides the chunk that reports it. */
export interface Found<T> {
  unitId: number
  item: T
}

/** Each in the order of the source. */
export interface Findings {
  casts: Found<SpellCast>[]
  suggestions: Found<Suggestion>[]
}

/** A long session's words. Each such stretch gets no more suggestions than a reviewer will look at. */
const SESSION_WORDS = 70_000
const SUGGESTIONS_A_SESSION = 20
const LEAST_SUGGESTED = 0.01
const UNKNOWN_NAME_CONFIDENCE = 0.3
const CONFIRMATIONS: Cue[] = ['save', 'attack', 'damage', 'healing', 'narration', 'consent']

export function findCasts(
  units: readonly Unit[],
  vocabulary: Vocabulary,
  party: Party,
  weights: Weights,
): Findings {
  const reading = readSource(units, vocabulary, party)
  const { transcript } = reading
  const verdicts = decide(reading, weights)
  const fieldsOf = (verdict: Verdict): Omit<SpellCast, 'effect'> => ({
    ...casterFields(reading, verdict.candidate.who, verdict.candidate.start),
    spell: verdict.candidate.name.spell,
    level: levelOf(reading, verdict),
    confidence:
      Math.round((verdict.isCast ? calibrated(verdict.chance, weights.calibration) : verdict.chance) * 100) /
      100,
    why: explain(reading, verdict),
    source_refs: evidenceFor(reading, verdict),
  })
  const found = <T>(at: number, item: T): Found<T> => ({ unitId: idAt(reading, at), item })

  const suspected = [
    ...verdicts
      .filter(({ isCast, chance }) => !isCast && chance >= LEAST_SUGGESTED)
      .map((verdict) => {
        const { start, end } = verdict.candidate
        return found<Suggestion>(start, { ...fieldsOf(verdict), heard: transcript.written(start, end) })
      }),
    ...reading.unknown
      .filter((span) => isDeclared(reading, span))
      .map((span) => found(span.start, unknownSpell(reading, span))),
  ]
  const room = Math.ceil(transcript.length / SESSION_WORDS) * SUGGESTIONS_A_SESSION
  return {
    casts: verdicts
      .filter(({ isCast }) => isCast)
      .map((verdict) => found(verdict.candidate.start, { ...fieldsOf(verdict), effect: null })),
    suggestions: suspected
      .sort((a, b) => (b.item.confidence ?? 0) - (a.item.confidence ?? 0))
      .filter(({ item }, rank) => rank < room || item.spell === null)
      .sort((a, b) => a.unitId - b.unitId),
  }
}

function idAt({ transcript }: Reading, at: number): number {
  return transcript.units[transcript.unit(at)]?.id ?? 0
}

function casterFields(
  reading: Reading,
  who: Attribution,
  at: number,
): Pick<SpellCast, 'caster' | 'speaker' | 'caster_from'> {
  const speaker = reading.transcript.speaker(at)
  const own = who.player !== null && who.player === speaker
  return { caster: who.caster, speaker, caster_from: own ? 'speaker' : who.caster === null ? null : 'named' }
}

/** From the verb to the name, and on to an answer that confirms it. A restatement elsewhere is cited too. */
function evidenceFor(reading: Reading, { candidate, around, echoes }: Verdict): UnitRange[] {
  const { frame, start, end, posting } = candidate
  const verb =
    frame.verb === 'other' || frame.verb === 'none' ? start : (frame.lead[frame.verbIndex] ?? start)
  const named = idAt(reading, (posting?.answer ?? candidate).end - 1)
  const answered =
    !posting && around.replyAt >= 0 && around.cues.reply.some((cue) => CONFIRMATIONS.includes(cue))
  const answer =
    answered && reading.table.role(reading.transcript.speaker(start)) === 'player'
      ? idAt(reading, around.replyAt)
      : 0
  const main = {
    start_unit_id: idAt(reading, verb),
    end_unit_id: answer > named && answer <= idAt(reading, end - 1) + 2 ? answer : named,
  }
  const restated = new Set(
    echoes.filter(({ chance }) => chance >= 0.15).map((echo) => idAt(reading, echo.candidate.start)),
  )
  const others = [...restated].filter((id) => id < main.start_unit_id || id > main.end_unit_id)
  return [main, ...others.map((id) => ({ start_unit_id: id, end_unit_id: id }))]
}

/** Said with the name, or just after it, short of the next spell that is named. */
function levelOf(reading: Reading, { candidate, around, echoes }: Verdict): number | null {
  if (candidate.posting) return candidate.posting.level
  const { transcript, candidates } = reading
  for (const { frame, end, order, name } of [
    candidate,
    ...echoes.filter(({ chance }) => chance >= 0.15).map((each) => each.candidate),
  ]) {
    const since = candidates[order - 1]?.end ?? 0
    const lead = frame.lead.slice(-10).filter((at) => at >= since)
    // What follows the spell before this one is that spell's level.
    const own =
      since > (frame.lead[0] ?? Infinity)
        ? lead.filter((at) => at >= (frame.lead[frame.verbIndex] ?? end))
        : lead
    const next = candidates.slice(order + 1, order + 4).find((other) => other.name.spell !== name.spell)
    const until = Math.min(end + 30, next ? (next.frame.lead[next.frame.verbIndex] ?? next.start) : Infinity)
    const asked = around.reply.slice(0, 12).includes('level')
    const after: string[] = []
    for (let at = end; at < until; at++) {
      if (transcript.speaker(at) === transcript.speaker(end - 1) && (asked || at < end + 16))
        after.push(transcript.word(at))
    }
    const level = levelIn(own.map((at) => transcript.word(at))) ?? levelIn(after)
    if (level !== null) return level
  }
  return null
}

function isDeclared({ transcript }: Reading, { frame, start }: UnknownName): boolean {
  // "She casts a long shadow": of a third person, only a bare or capitalised name will do.
  const named = frame.determiner === '' || transcript.isCapital(start)
  const subject = frame.subject === 'i' || (frame.subject === 'third' && named)
  const meant = ['plain', 'intent', 'wish', 'request'].includes(frame.mood)
  return frame.verb === 'cast' && subject && meant && !transcript.has(start, Mark.quoted)
}

function unknownSpell(reading: Reading, span: UnknownName): Suggestion {
  const { transcript, table } = reading
  const { start, end, frame } = span
  return {
    ...casterFields(reading, attribute(transcript, table, span, null), start),
    spell: null,
    heard: transcript.written(start, end),
    level: levelIn(readSurroundings(transcript, table, span).tail),
    confidence: UNKNOWN_NAME_CONFIDENCE,
    why: `Declared with "${leadIn(transcript, frame)}", but no catalog has this name.`,
    source_refs: [
      {
        start_unit_id: idAt(reading, frame.lead[frame.verbIndex] ?? start),
        end_unit_id: idAt(reading, end - 1),
      },
    ],
  }
}
