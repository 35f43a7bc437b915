import { citedUnits } from '../../../shared/cast-words'
import { nameKey } from '../../../shared/names'
import type { Unit, UnitRange } from '../../../shared/source'
import type { CampaignFolder } from '../campaign/folder'
import { type Decision, type Session, type Sighting, transcriptOf } from '../campaign/formats'
import { readUnits } from '../campaign/sessions'
import { align, type Alignment } from './align'

/** A decision in terms of today's transcript. What is stored never changes for that. */
export interface Anchored {
  decision: Decision
  misfit: 'lost' | 'ambiguous' | null
  source_refs: UnitRange[]
  answers: Sighting[]
  apart_from: Sighting[]
  /** Who says the deciding line now, since a new transcript may label them otherwise. */
  speaker: string | null
}

const anchoredBefore = new WeakMap<Decision, { digest: string; anchored: Anchored }>()

export async function anchorDecisions(
  campaign: CampaignFolder,
  id: string,
  session: Session,
  decisions: readonly Decision[],
): Promise<Anchored[]> {
  const digest = session.source_digest
  const alignments = new Map<string, Pick<Alignment, 'place'> | null>()
  const all: Anchored[] = []
  for (const decision of decisions) {
    const known = anchoredBefore.get(decision)
    let anchored = known?.digest === digest ? known.anchored : inPlace(decision)
    if (decision.source_digest !== digest && known?.digest !== digest) {
      const units = await readUnits(campaign, id, digest)
      const from = decision.source_digest
      if (!alignments.has(from)) alignments.set(from, await alignmentFrom(campaign, id, session, from, units))
      // Without the old transcript, the lines that the decision quotes have to do.
      anchored = moved(decision, alignments.get(from) ?? align(decision.lines, units), units)
      anchoredBefore.set(decision, { digest, anchored })
    }
    all.push(anchored)
  }
  return all
}

function inPlace(decision: Decision): Anchored {
  const { cast, answers, apart_from } = decision
  return { decision, misfit: null, source_refs: cast.source_refs, answers, apart_from, speaker: cast.speaker }
}

async function alignmentFrom(
  campaign: CampaignFolder,
  id: string,
  session: Session,
  oldDigest: string,
  units: readonly Unit[],
): Promise<Pick<Alignment, 'place'> | null> {
  const part = transcriptOf(session).parts.find(({ digest }) => digest === oldDigest)
  if (part) {
    const shift = part.first_unit_id - 1
    return { place: (unitId) => ({ start_unit_id: unitId + shift, end_unit_id: unitId + shift }) }
  }
  const oldUnits = await readUnits(campaign, id, oldDigest).catch(() => null)
  return oldUnits && align(oldUnits, units)
}

function moved(decision: Decision, alignment: Pick<Alignment, 'place'>, units: readonly Unit[]): Anchored {
  const { cast } = decision
  const deciding = decidingLine(decision)
  const placement = deciding ? alignment.place(deciding.id) : 'lost'
  if (typeof placement === 'string') {
    return { decision, misfit: placement, source_refs: [], answers: [], apart_from: [], speaker: null }
  }
  const move = (ranges: UnitRange[]): UnitRange[] => ranges.flatMap((range) => movedRange(range, alignment))
  const moveAll = (sightings: Sighting[]): Sighting[] =>
    sightings.map(({ spell, source_refs }) => ({ spell, source_refs: move(source_refs) }))
  return {
    decision,
    misfit: null,
    source_refs: move(cast.source_refs),
    answers: moveAll(decision.answers),
    apart_from: moveAll(decision.apart_from),
    speaker: deciding?.speaker === cast.speaker ? (citedUnits(units, [placement])[0]?.speaker ?? null) : null,
  }
}

export function quotedLines({ lines, cast }: Decision): Unit[] {
  return lines.filter(({ id }) =>
    cast.source_refs.some((range) => range.start_unit_id <= id && id <= range.end_unit_id),
  )
}

/** The line that must survive for the decision to fit: the one that names the spell, or else the first. */
function decidingLine(decision: Decision): Unit | undefined {
  const quoted = quotedLines(decision)
  const names = [decision.cast, ...decision.answers].map(({ spell }) => nameKey(spell))
  return quoted.find(({ text }) => names.some((name) => nameKey(text).includes(name))) ?? quoted[0]
}

/** Its lines' new places, with those that still follow one another as one range. */
function movedRange(range: UnitRange, alignment: Pick<Alignment, 'place'>): UnitRange[] {
  const ranges: UnitRange[] = []
  for (let unitId = range.start_unit_id; unitId <= range.end_unit_id; unitId++) {
    const placement = alignment.place(unitId)
    if (typeof placement === 'string') continue
    const last = ranges.at(-1)
    const gap = last ? placement.start_unit_id - last.end_unit_id : Infinity
    if (last && gap >= 0 && gap <= 3) last.end_unit_id = placement.end_unit_id
    else ranges.push({ ...placement })
  }
  return ranges
}
