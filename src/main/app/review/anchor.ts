import { citedUnits } from '../../../shared/cast-words'
import type { Unit, UnitRange } from '../../../shared/source'
import type { CampaignFolder } from '../campaign/folder'
import { type Decision, type Session, type Sighting, transcriptOf } from '../campaign/formats'
import { readUnits } from '../campaign/sessions'
import { Alignment, type Placer } from './align'
import { soundsLike, wordsIn } from './word-stream'

/** A decision in terms of today's transcript. What is stored never changes for that. */
export interface Anchored {
  decision: Decision
  misfit: 'lost' | 'ambiguous' | null
  source_refs: UnitRange[]
  answers: Sighting[]
  apart_from: Sighting[]
  /** Who declares the cast now, since a new transcript may label them otherwise. */
  speaker: string | null
}

/** Lines that a new transcript may put in the middle of a citation without splitting it. */
const GAP_BRIDGED = 2
/** No chunk is longer, so a longer citation comes from a damaged file. */
const LONGEST_CITATION = 10_000

const anchoredBefore = new WeakMap<Decision, { digest: string; anchored: Anchored }>()

export async function anchorDecisions(
  campaign: CampaignFolder,
  id: string,
  session: Session,
  decisions: readonly Decision[],
): Promise<Anchored[]> {
  const digest = session.source_digest
  const placers = new Map<string, Placer>()
  let units: Unit[] | undefined
  const all: Anchored[] = []
  for (const decision of decisions) {
    const from = decision.source_digest
    const known = anchoredBefore.get(decision)
    if (from === digest) all.push(inPlace(decision))
    else if (known?.digest === digest) all.push(known.anchored)
    else {
      units ??= await readUnits(campaign, id, digest)
      const placer =
        placers.get(from) ??
        shiftByJoin(session, from) ??
        new Alignment(await readUnits(campaign, id, from).catch(() => linesKept(decisions, from)), units)
      placers.set(from, placer)
      const anchored = moved(decision, placer, units)
      anchoredBefore.set(decision, { digest, anchored })
      all.push(anchored)
    }
  }
  return all
}

function inPlace(decision: Decision): Anchored {
  const { cast, answers, apart_from } = decision
  return { decision, misfit: null, source_refs: cast.source_refs, answers, apart_from, speaker: cast.speaker }
}

/** A transcript that was joined into today's lies in it whole, so there is nothing to search for. */
function shiftByJoin(session: Session, oldDigest: string): Placer | null {
  const { parts } = transcriptOf(session)
  const ownParts = transcriptOf(session, oldDigest).parts.map(({ digest }) => digest)
  const wanted = ownParts.length > 0 ? ownParts : [oldDigest]
  const first = parts.find((_, at) => wanted.every((digest, i) => parts[at + i]?.digest === digest))
  if (!first) return null
  const shift = first.first_unit_id - 1
  return {
    place: (unitId) => ({ start_unit_id: unitId + shift, end_unit_id: unitId + shift }),
    isUnmistakable: () => true,
  }
}

/** Without the old transcript, the lines that its decisions quote have to do. */
function linesKept(decisions: readonly Decision[], digest: string): Unit[] {
  const lines = decisions.flatMap((decision) => (decision.source_digest === digest ? decision.lines : []))
  return [...new Map(lines.map((line) => [line.id, line])).values()].sort((a, b) => a.id - b.id)
}

function moved(decision: Decision, placer: Placer, units: readonly Unit[]): Anchored {
  const { cast, answers, apart_from } = decision
  const misfit = (reason: Anchored['misfit']): Anchored => ({
    decision,
    misfit: reason,
    source_refs: [],
    answers: [],
    apart_from: [],
    speaker: null,
  })
  const names = [cast, ...answers].map(({ spell }) => wordsIn(spell))
  const namesSpell = (lines: Unit[]): boolean => mentions(lines, names)

  // The line that must survive is the one that names the spell, or else the longest.
  const quoted = quotedLines(decision)
  const deciding = quoted.find((line) => namesSpell([line])) ?? longestOf(quoted)
  if (!deciding) return misfit('lost')
  const placement = placer.place(deciding.id)
  if (typeof placement === 'string') return misfit(placement)
  // "I cast" alone fits a neighbour's cast just as well.
  const nameIsGone = namesSpell([deciding]) && !namesSpell(citedUnits(units, [placement]))
  if (nameIsGone && !placer.isUnmistakable(deciding.id)) return misfit('lost')

  const declaring = [deciding, ...quoted].find(({ speaker }) => speaker === cast.speaker)
  const declared = declaring ? placer.place(declaring.id) : 'lost'
  const saidIn = typeof declared === 'string' ? [] : citedUnits(units, [declared])
  const moveAll = (sightings: Sighting[]): Sighting[] =>
    sightings.map(({ spell, source_refs }) => ({ spell, source_refs: movedRanges(source_refs, placer) }))
  return {
    decision,
    misfit: null,
    source_refs: movedRanges(cast.source_refs, placer),
    answers: moveAll(answers),
    apart_from: moveAll(apart_from),
    // A new cut may give a line's first or last word to the next speaker.
    speaker: (saidIn.find((line) => namesSpell([line])) ?? longestOf(saidIn))?.speaker ?? null,
  }
}

export function quotedLines({ lines, cast }: Decision): Unit[] {
  return lines.filter(({ id }) =>
    cast.source_refs.some((range) => range.start_unit_id <= id && id <= range.end_unit_id),
  )
}

function longestOf(lines: Unit[]): Unit | undefined {
  return lines.toSorted((a, b) => b.text.length - a.text.length)[0]
}

/** Whether the lines say one of the names, perhaps misheard, or with its words parted otherwise. */
function mentions(lines: Unit[], names: string[][]): boolean {
  const words = lines.flatMap(({ text }) => wordsIn(text))
  return names.some((name) => {
    const letters = name.join('')
    return words.some((_, at) =>
      [name.length - 1, name.length, name.length + 1].some((length) =>
        soundsLike(letters, words.slice(at, at + length).join('')),
      ),
    )
  })
}

/** The lines' new places, with those that still follow one another as one range. */
export function movedRanges(ranges: readonly UnitRange[], placer: Placer): UnitRange[] {
  return ranges.flatMap(({ start_unit_id: first, end_unit_id: last }) => {
    const placed: UnitRange[] = []
    for (let offset = 0; offset <= Math.min(last - first, LONGEST_CITATION); offset++) {
      const placement = placer.place(first + offset)
      if (typeof placement === 'string') continue
      const previous = placed.at(-1)
      const step = previous ? placement.start_unit_id - previous.end_unit_id : Infinity
      if (previous && step >= 0 && step <= GAP_BRIDGED + 1) previous.end_unit_id = placement.end_unit_id
      else placed.push({ ...placement })
    }
    return placed
  })
}
