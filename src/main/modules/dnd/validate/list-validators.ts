import { formatPath } from '../../../../shared/contracts/key-path'
import type { UnitRange } from '../../../../shared/contracts/source'
import type { Checked } from '../../../encoding/problems'
import type { Module, Validator } from '../../../engine/contracts/modules'
import { verdictOn } from './verdict'

/** An artifact that lists things with the lines that prove them. */
export interface CitingList<Field extends string> {
  /** Its validators' keys begin with this. */
  key: string
  /** Such as "a spell list". */
  called: string
  field: Field
  check(subject: unknown): Checked<Record<Field, { source_refs: UnitRange[] }[]>>
}

export function shapeValidatorOf<Field extends string>(list: CitingList<Field>): Module<Validator> {
  return {
    key: `${list.key}/shape`,
    build: () => (subject) => {
      const checked = list.check(subject)
      const issues = checked.ok
        ? []
        : checked.problems.map(({ path, message }) => `${formatPath(path)} ${message}`.trim())
      return verdictOn('invalid_shape', `Not ${list.called}`, issues)
    },
  }
}

export function sourceRefsValidatorOf<Field extends string>(list: CitingList<Field>): Module<Validator> {
  return {
    key: `${list.key}/source_refs`,
    build:
      () =>
      (subject, { source, chunk }) => {
        const checked = list.check(subject)
        // A bad shape is the shape validator's to reject.
        if (!checked.ok) return { kind: 'approved' }
        const first = chunk?.start_unit_id ?? 1
        const last = chunk?.end_unit_id ?? source.units.length
        const issues = checked.value[list.field].flatMap(({ source_refs }, i) =>
          source_refs
            .filter(
              ({ start_unit_id: start, end_unit_id: end }) => start < first || end > last || end < start,
            )
            .map((range) => `${list.field}[${i}] cites ${range.start_unit_id} to ${range.end_unit_id}`),
        )
        return verdictOn('invalid_source_refs', `Not a range within units ${first} to ${last}`, issues)
      },
  }
}
