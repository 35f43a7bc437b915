import { sum } from 'es-toolkit'
import type { Conflict, GlossaryObservations } from '../../shared/contracts/glossary'

type CheckMeasures = Pick<GlossaryObservations, 'tokens_checked' | 'duration_ms' | 'error_msg'>

/** A whole bundle, frozen throughout. */
export function bundleOf(
  urns: Iterable<string>,
  conflicts: Conflict[],
  measures: CheckMeasures,
): GlossaryObservations {
  for (const conflict of conflicts) {
    Object.freeze(conflict.unit_ids)
    Object.freeze(conflict.unit_counts)
    Object.freeze(conflict)
  }
  return Object.freeze({
    matched_urns: Object.freeze([...urns]),
    high_severity: Object.freeze(conflicts.filter((conflict) => conflict.severity === 'high')),
    all_conflicts: Object.freeze(conflicts),
    tokens_checked: measures.tokens_checked,
    duration_ms: Math.round(measures.duration_ms * 1000) / 1000,
    error_msg: measures.error_msg,
  })
}

export function conflictKey(urn: string, type: Conflict['conflict_type'], heard: string): string {
  return `${urn} ${type} ${heard.toLowerCase()}`
}

/** A whole run's bundle. A unit that several chunks, lanes or attempts saw is counted once. */
export function combineObservations(list: readonly GlossaryObservations[]): GlossaryObservations {
  const sightings = new Map<string, [Conflict, ...Conflict[]]>()
  for (const conflict of list.flatMap((bundle) => bundle.all_conflicts)) {
    const key = conflictKey(conflict.urn, conflict.conflict_type, conflict.heard)
    const earlier = sightings.get(key)
    if (earlier) earlier.push(conflict)
    else sightings.set(key, [conflict])
  }
  return bundleOf(
    new Set(list.flatMap((bundle) => bundle.matched_urns)),
    [...sightings.values()].map(mergeSightings),
    {
      tokens_checked: sum(list.map((bundle) => bundle.tokens_checked)),
      duration_ms: sum(list.map((bundle) => bundle.duration_ms)),
      error_msg: list.find((bundle) => bundle.error_msg !== null)?.error_msg ?? null,
    },
  )
}

function mergeSightings(sightings: [Conflict, ...Conflict[]]): Conflict {
  const countByUnit = new Map<number, number>()
  for (const { unit_ids, unit_counts } of sightings) {
    unit_ids.forEach((id, i) => countByUnit.set(id, unit_counts[i] ?? 1))
  }
  const unit_ids = [...countByUnit.keys()].sort((a, b) => a - b)
  const unit_counts = unit_ids.map((id) => countByUnit.get(id) ?? 1)
  // Counts from a text without units may repeat the same lines, so they are used only if no unit has any.
  const count = sum(unit_ids.length > 0 ? unit_counts : sightings.map((conflict) => conflict.count))
  return { ...sightings[0], count, unit_ids, unit_counts }
}

export interface GlossaryCheckedEvent extends CheckMeasures {
  event: 'glossary_checked'
  invocation_id: string
  matched_urns: readonly string[]
  high_severity_count: number
  all_conflict_count: number
  conflicts: Pick<Conflict, 'urn' | 'term' | 'conflict_type' | 'severity' | 'confidence' | 'context'>[]
}

/** The trail's line. It leaves out what was heard, because diagnostics hold nothing of a transcript. */
export function glossaryCheckedEvent(
  invocationId: string,
  bundle: GlossaryObservations,
): GlossaryCheckedEvent {
  return {
    event: 'glossary_checked',
    invocation_id: invocationId,
    duration_ms: bundle.duration_ms,
    tokens_checked: bundle.tokens_checked,
    matched_urns: bundle.matched_urns,
    high_severity_count: bundle.high_severity.length,
    all_conflict_count: bundle.all_conflicts.length,
    error_msg: bundle.error_msg,
    conflicts: bundle.all_conflicts.map(({ urn, term, conflict_type, severity, confidence, context }) => ({
      urn,
      term,
      conflict_type,
      severity,
      confidence,
      context,
    })),
  }
}
