import type { UnitRange } from '../../../../../../shared/contracts/source'
import type { SpellCast, Suggestion } from '../../../../../../shared/contracts/spell-list'
import { neighboursOf, type Survey } from '../candidates'
import { attribute, type Attribution } from '../candidates/casters'
import type { Mention, Span, UnknownName } from '../candidates/spans'
import type { Scored } from '../score'
import type { SpokenCue } from '../text/cues'
import { readSurroundings } from '../text/surroundings'
import { Mark } from '../text/words'
import { judge, type Judgement } from './casts'
import { explain, leadIn } from './explain'
import { levelIn, levelOf } from './level'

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

const UNKNOWN_NAME_CONFIDENCE = 0.2
const LONGEST_SPAN = 12
const CONFIRMATIONS: SpokenCue[] = ['save', 'attack', 'damage', 'healing', 'narration', 'consent']

export function findingsOf(survey: Survey, scored: Scored[]): Findings {
  const judgements = judge(survey, scored)
  const found = <T>({ start }: Span, item: T): Found<T> => ({ unitId: idAt(survey, start), item })
  // Words that may be a known spell, misheard, are offered as that spell or as an unknown one, but not as both.
  const unknown = survey.unknown.filter((span) => isDeclared(survey, span))
  const likely = judgements.filter(({ isCast }) => isCast).map(({ candidate }) => candidate)
  const unexplained = unknown.filter((span) => !overlapsAny(likely, span))

  const casts = judgements
    .filter(({ isCast }) => isCast)
    .map((judgement) => found(judgement.candidate, { ...fieldsOf(survey, judgement), effect: null }))
  const doubtful = judgements
    .filter(({ isCast, candidate }) => !isCast && !overlapsAny(unexplained, candidate))
    .map((judgement) => {
      const { start, end } = judgement.candidate
      return found(judgement.candidate, {
        ...fieldsOf(survey, judgement),
        heard: survey.stream.written(start, end),
      })
    })
  const suggestions = [...unexplained.map((span) => found(span, unknownSpell(survey, span))), ...doubtful]
  return { casts, suggestions: suggestions.sort((a, b) => a.unitId - b.unitId) }
}

function overlapsAny(spans: Span[], { start, end }: Span): boolean {
  const from = start - LONGEST_SPAN
  const { after } = neighboursOf(spans, { start: from, end: from }, LONGEST_SPAN)
  return after.some((other) => other.start < end && start < other.end)
}

function fieldsOf(survey: Survey, judgement: Judgement): Omit<SpellCast, 'effect'> {
  const { candidate, restatements, chance } = judgement
  const asked = candidate.around.reply.slice(0, 12).includes('level')
  return {
    ...casterFields(survey, candidate.who, candidate.start),
    spell: candidate.name.spell,
    ...(isSaidOtherwise(candidate) && { heard: survey.stream.written(candidate.start, candidate.end) }),
    level: [candidate, ...restatements].reduce<number | null>(
      (level, each) => level ?? levelOf(survey, each, asked),
      null,
    ),
    confidence: Math.round(Math.min(chance, 0.99) * 100) / 100,
    why: explain(survey, judgement),
    source_refs: evidenceFor(survey, judgement),
  }
}

/** A garbled or short form. The "it" of "I cast it again" is no form of the name. */
function isSaidOtherwise({ form, name }: Mention): boolean {
  return form === 'misheard' || form === 'part' || (form === 'name' && name.nickname)
}

function idAt({ stream }: Survey, at: number): number {
  return stream.units[stream.unit(at)]?.id ?? 0
}

function casterFields(
  survey: Survey,
  who: Attribution,
  at: number,
): Pick<SpellCast, 'caster' | 'speaker' | 'caster_from' | 'addressee' | 'caster_heard'> {
  const speaker = survey.stream.speaker(at)
  const own = who.player !== null && who.player === speaker
  return {
    caster: who.caster,
    speaker,
    caster_from: own ? 'speaker' : who.caster === null ? null : 'named',
    ...(who.player !== null && !own && { addressee: who.player }),
    ...(who.heard !== undefined && { caster_heard: who.heard }),
  }
}

/** From the verb to the name, and on to an answer that confirms it. A restatement elsewhere is cited too. */
function evidenceFor(survey: Survey, { candidate, restatements }: Judgement): UnitRange[] {
  const { frame, start, end, posting, around } = candidate
  const verb =
    frame.verb === 'other' || frame.verb === 'none' ? start : (frame.lead[frame.verbIndex] ?? start)
  const named = idAt(survey, (posting?.answer ?? candidate).end - 1)
  const answered =
    !posting && around.replyAt >= 0 && around.cues.reply.some((cue) => CONFIRMATIONS.includes(cue))
  const answer =
    answered && survey.table.role(survey.stream.speaker(start)) === 'player'
      ? idAt(survey, around.replyAt)
      : 0
  const main = {
    start_unit_id: idAt(survey, verb),
    end_unit_id: answer > named && answer <= idAt(survey, end - 1) + 2 ? answer : named,
  }
  const restated = new Set(restatements.map((other) => idAt(survey, other.start)))
  const others = [...restated].filter((id) => id < main.start_unit_id || id > main.end_unit_id)
  return [main, ...others.map((id) => ({ start_unit_id: id, end_unit_id: id }))]
}

function isDeclared({ stream }: Survey, { frame, start }: UnknownName): boolean {
  // "She casts a long shadow": of a third person, only a bare or capitalised name will do.
  const named = frame.determiner === '' || stream.isCapital(start)
  const subject = frame.subject === 'i' || (frame.subject === 'third' && named)
  const meant = ['plain', 'intent', 'wish', 'request'].includes(frame.mood)
  return frame.verb === 'cast' && subject && meant && !stream.has(start, Mark.quoted)
}

function unknownSpell(survey: Survey, span: UnknownName): Suggestion {
  const { stream, table } = survey
  const { start, end, frame } = span
  return {
    ...casterFields(survey, attribute(stream, table, span, null, null), start),
    spell: null,
    heard: stream.written(start, end),
    level: levelIn(readSurroundings(stream, table, span).tail),
    confidence: UNKNOWN_NAME_CONFIDENCE,
    why: `Declared with "${leadIn(stream, frame)}", but no catalog has this name.`,
    source_refs: [
      {
        start_unit_id: idAt(survey, frame.lead[frame.verbIndex] ?? start),
        end_unit_id: idAt(survey, end - 1),
      },
    ],
  }
}
