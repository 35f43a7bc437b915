import type { Unit } from '../../shared/contracts/source'
import { Alignment, type Placer } from './align'
import { matchLabels } from './labels'

/** How the lines and labels of an earlier transcript lie in a later one. */
export interface TranscriptBridge {
  placer: Placer
  labels: ReadonlyMap<string, string>
}

export function bridgeByWords(oldUnits: readonly Unit[], newUnits: readonly Unit[]): TranscriptBridge {
  const alignment = new Alignment(oldUnits, newUnits)
  return { placer: alignment, labels: matchLabels([...alignment.pairs()]).successorOf }
}

/** A transcript that was joined into another lies in it whole, so there is nothing to search for. */
export function bridgeByShift(
  oldUnits: readonly Unit[],
  newUnits: readonly Unit[],
  shift: number,
): TranscriptBridge {
  const pairs = oldUnits.flatMap((was): [Unit, Unit][] => {
    const is = newUnits[was.id + shift - 1]
    return is ? [[was, is]] : []
  })
  return {
    placer: {
      place: (unitId) =>
        newUnits[unitId + shift - 1]
          ? { start_unit_id: unitId + shift, end_unit_id: unitId + shift }
          : 'lost',
      isUnmistakable: () => true,
    },
    labels: matchLabels(pairs).successorOf,
  }
}
