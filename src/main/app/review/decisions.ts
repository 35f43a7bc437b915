import { randomUUID } from 'node:crypto'
import { citedUnits } from '../../../shared/cast-words'
import { NotariusError } from '../../../shared/errors'
import type { ReviewAction } from '../../../shared/review'
import type { Unit, UnitRange } from '../../../shared/source'
import type { SpellCast } from '../../../shared/spell-list'
import type { EffectiveCatalog } from '../../modules/dnd/catalog'
import type { Decision, Sighting } from '../campaign/formats'
import type { Entry } from './layer'
import { closeness, nearbyIn } from './pairing'

/** By id, each decision as it is to be. Null takes it away. */
export type Changes = Map<string, Decision | null>

export interface Scene {
  entries: readonly Entry[]
  units: readonly Unit[]
  digest: string
  catalog: EffectiveCatalog
}

/** A scene with its findings ready to be looked up, which keeps deciding on thousands at once quick. */
interface Surveyed extends Scene {
  findingsNear(sought: Sighting): (Sighting & { entry: Entry })[]
}

type Verdict = Exclude<ReviewAction, { kind: 'undo' | 'redo' | 'add' | 'merge' }>

const NEIGHBOURS_KEPT = 2

/** The decisions that a reviewer's action comes to. */
export function changesFor(action: Exclude<ReviewAction, { kind: 'undo' | 'redo' }>, given: Scene): Changes {
  const findings = given.entries.flatMap((entry) =>
    entry.findings.map(({ cast: { spell, source_refs } }) => ({ spell, source_refs, entry })),
  )
  const scene: Surveyed = { ...given, findingsNear: nearbyIn(findings, given.catalog) }
  if (action.kind === 'add') {
    const cast = addedCast(action, scene)
    const suggested = openOn(cast, scene).filter(({ row }) => row.status === 'suggested')
    const decision = decide(scene, suggested.slice(0, 1), { id: randomUUID(), kind: 'add', cast })
    return new Map([[decision.id, decision]])
  }
  const byId = new Map(scene.entries.map((entry) => [entry.row.id, entry]))
  const chosen = [...new Set(action.ids)].map((id) => {
    const entry = byId.get(id)
    if (entry) return entry
    throw new NotariusError(
      'stale',
      'That cast is no longer in the list, because the session changed meanwhile.',
    )
  })
  if (action.kind === 'merge') return merged(chosen, scene)
  return new Map(
    chosen.map((entry) => {
      const decision = revise(scene, entry, changeTo(entry, action, scene))
      return [entry.row.id, decision.kind === 'note' && decision.note === null ? null : decision]
    }),
  )
}

function changeTo(entry: Entry, action: Verdict, scene: Scene): Partial<Decision> {
  const earlier = entry.anchored?.decision.kind
  switch (action.kind) {
    case 'note':
      return { kind: earlier ?? 'note', note: action.note.trim() || null }
    case 'edit':
      return { kind: earlier === 'add' ? 'add' : 'edit', cast: edited(entry, action.changes, scene) }
    case 'accept':
      return { kind: earlier === 'add' || earlier === 'edit' ? earlier : 'accept' }
    case 'reject':
      return { kind: 'reject' }
  }
}

function addedCast({ spell, range }: { spell: string; range: UnitRange }, scene: Scene): SpellCast {
  const cited = citedUnits(scene.units, checked([range], scene))
  const naming = cited.find(({ text }) => text.toLowerCase().includes(spell.toLowerCase()))
  const speaker = (naming ?? cited[0])?.speaker ?? null
  return {
    caster: speaker,
    speaker,
    caster_from: speaker === null ? null : 'speaker',
    spell,
    level: null,
    effect: null,
    confidence: null,
    source_refs: [range],
  }
}

function checked(ranges: UnitRange[], { units }: Scene): UnitRange[] {
  if (ranges.every(({ start_unit_id: a, end_unit_id: b }) => a >= 1 && a <= b && b <= units.length))
    return ranges
  throw new NotariusError('stale', 'Those lines are not in the transcript.')
}

function edited(entry: Entry, changes: Partial<SpellCast>, scene: Scene): SpellCast {
  if (changes.source_refs) checked(changes.source_refs, scene)
  const given = Object.fromEntries(Object.entries(changes).filter(([, value]) => value !== undefined))
  // A caster that the reviewer chose no longer follows the speaker map.
  return { ...entry.cast, ...given, ...(changes.caster !== undefined && { caster_from: 'named' as const }) }
}

function merged(chosen: Entry[], scene: Surveyed): Changes {
  const [kept, ...absorbed] = chosen
  if (!kept || absorbed.length === 0 || chosen.some(({ row }) => row.misfit)) {
    throw new NotariusError(
      'bad_merge',
      'Merging takes two casts that both have their lines in the transcript.',
    )
  }
  const ranges = new Map(
    chosen.flatMap(({ cast }) => cast.source_refs).map((range) => [JSON.stringify(range), range]),
  )
  const cast: SpellCast = {
    ...kept.cast,
    level: chosen.find(({ cast: { level } }) => level !== null)?.cast.level ?? null,
    source_refs: [...ranges.values()].sort((a, b) => a.start_unit_id - b.start_unit_id),
  }
  const note = chosen.flatMap(({ row }) => row.note ?? []).join('\n') || null
  return new Map([
    [kept.row.id, decide(scene, chosen, { id: kept.row.id, kind: 'edit', cast, note })],
    ...absorbed.map(({ row }): [string, null] => [row.id, null]),
  ])
}

function revise(scene: Surveyed, entry: Entry, change: Partial<Decision>): Decision {
  const cast = change.cast ?? entry.cast
  const earlier = entry.anchored?.decision
  // A decision that doesn't fit keeps the lines of its own transcript, until it is given new ones.
  if (earlier && cast.source_refs.length === 0) {
    const { source_refs, speaker } = earlier.cast
    const kept = change.cast ? { ...cast, source_refs, speaker } : earlier.cast
    return { ...earlier, ...change, cast: kept, decided_at: new Date().toISOString() }
  }
  // Given its lines again, it is the decision on what the run found there.
  const [foundThere] = entry.row.misfit ? openOn(cast, scene) : []
  return decide(scene, [foundThere ?? entry], {
    id: entry.row.id,
    kind: 'accept',
    note: entry.row.note,
    ...change,
    cast,
  })
}

/** The undecided findings of this spell on these lines. */
function openOn(cast: SpellCast, scene: Surveyed): Entry[] {
  return scene
    .findingsNear(cast)
    .filter(({ entry, source_refs }) => !entry.anchored && closeness(source_refs, cast.source_refs) >= 1)
    .map(({ entry }) => entry)
}

function decide(
  scene: Surveyed,
  basis: Entry[],
  { id, kind, cast, note = null }: Pick<Decision, 'id' | 'kind' | 'cast'> & { note?: string | null },
): Decision {
  const sighting = ({ spell, source_refs }: Sighting): Sighting => ({ spell, source_refs })
  const answers = basis.flatMap(({ anchored, findings }) =>
    anchored?.answers.length ? anchored.answers : findings.map((finding) => sighting(finding.cast)),
  )
  const nearby = [cast, ...answers].flatMap((sought) => scene.findingsNear(sought))
  const apart_from = [...new Set(nearby)].filter(({ entry }) => !basis.includes(entry)).map(sighting)
  const withNeighbours = cast.source_refs.map((range) => ({
    start_unit_id: range.start_unit_id - NEIGHBOURS_KEPT,
    end_unit_id: range.end_unit_id + NEIGHBOURS_KEPT,
  }))
  return {
    id,
    kind,
    decided_at: new Date().toISOString(),
    cast,
    note,
    answers,
    apart_from,
    source_digest: scene.digest,
    lines: citedUnits(scene.units, withNeighbours),
  }
}
