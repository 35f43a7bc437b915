import { counted } from '../../shared/text/names'
import type { RunResult } from '../../shared/contracts/run'
import type { Unit, UnitRange } from '../../shared/contracts/source'
import type { SpellCast, SpellList } from '../../shared/contracts/spell-list'
import type { Pipeline } from '../app/pipeline'
import { table } from './terminal'

export function rangeText({ start_unit_id: start, end_unit_id: end }: UnitRange): string {
  return start === end ? `${start}` : `${start}-${end}`
}

/** The casts of each lane, and which parts of the transcript they don't cover. */
export function resultText(result: RunResult, units: readonly Unit[]): string {
  const { lanes } = result.manifest
  const sections = lanes.map(({ id }) => {
    const casts = (result.artifacts[id] as SpellList | undefined)?.spell_casts ?? []
    const unread = result.rejected.filter(({ lane }) => lane === id)
    const doubts = result.suggestions.filter(({ lane }) => lane === id).length
    const rows = casts.map((cast) => [
      cast.source_refs.map(rangeText).join(', '),
      cast.caster ?? '?',
      cast.spell,
      String(cast.level ?? ''),
      quoteOf(cast, units),
    ])
    const where = unread.length > 0 ? 'the parts that were read' : counted(units.length, 'line')
    return [
      lanes.length > 1 && `Lane ${id}`,
      rows.length > 0 && `${table(['Lines', 'Caster', 'Spell', 'Level', 'Quote'], rows)}\n`,
      `${counted(casts.length, 'cast')} in ${where}.${doubts > 0 ? ` --json also lists ${counted(doubts, 'suggestion')}.` : ''}`,
      unread.length > 0 && `Unread: lines ${unread.map(rangeText).join(', ')}.`,
    ]
      .filter(Boolean)
      .join('\n')
  })
  return sections.join('\n\n')
}

/** Begins shortly before the spell's name, since a turn may be far longer than a table's row. */
function quoteOf({ spell, source_refs: [range] }: SpellCast, units: readonly Unit[]): string {
  const cited = range ? units.slice(range.start_unit_id - 1, range.end_unit_id) : []
  const text = cited.map((unit) => unit.text).join(' / ')
  const at = text.toLowerCase().indexOf(spell.toLowerCase())
  const start = at > 40 ? text.indexOf(' ', at - 30) + 1 : 0
  return start > 0 && start <= at ? `…${text.slice(start)}` : text
}

/** These come before the casts, since they bear on how to read them. */
export function glossaryNoticesOf({ glossary_observations }: RunResult): string[] {
  return glossary_observations.high_severity.map(({ heard, term, conflict_type, count }) => {
    const cause =
      conflict_type === 'ambiguous' ? `"${term}" has several meanings` : `"${heard}" is used for "${term}"`
    return `warning: Glossary conflict: ${cause} (${counted(count, 'time')}).`
  })
}

/** What standard error says of a finished run. */
export function noticesOf(result: RunResult, pipeline: Pipeline): string[] {
  const { chunk_plan: plan, resume, usage, parent_run_id } = result.manifest
  const notices = result.warnings.map(({ message }) => `warning: ${message}`)
  for (const rejection of result.rejected) {
    const { lane, chunk, attempts, reason_code, message } = rejection
    notices.push(
      `warning: Lines ${rangeText(rejection)} couldn't be read (lane ${lane}, chunk ${chunk} rejected after ${counted(attempts, 'attempt')}: ${reason_code}). ${message}`,
    )
  }
  if (result.rejected.length > 0) notices.push('To ask again for these parts alone, use --retry_rejected.')

  const sameChunker = plan.producer.module === plan.requested_module
  const sameOptions = JSON.stringify(plan.producer.metadata) === JSON.stringify(pipeline.chunk.built.metadata)
  if (plan.action === 'reused' && !parent_run_id && !(sameChunker && sameOptions)) {
    const difference = sameChunker
      ? 'with other settings'
      : `by ${plan.producer.module}, not ${plan.requested_module}`
    notices.push(
      `The stored chunk plan was reused. It was made ${difference}; --chunk_cache refresh makes a new one.`,
    )
  }
  if (resume.requested)
    notices.push(`Resumed with ${counted(resume.reused_chunks, 'chunk')} from checkpoints.`)
  if (usage.requests > 0) {
    const tokens = usage.paid_tokens === null ? '' : `, ${counted(usage.paid_tokens, 'token')} paid for`
    const cost = usage.cost === null ? '' : `, at a cost of ${usage.cost.toFixed(4)}`
    notices.push(`${counted(usage.requests, 'request')}${tokens}${cost}.`)
  }
  return notices
}
