import { range } from 'es-toolkit'
import { clockTime } from '../../shared/wording/cast-words'
import type { Unit } from '../../shared/contracts/source'
/** A position on the axis is a fraction of the session, from 0 to 1. */
export interface Axis {
  unit: 'Time' | 'Line'
  placeOf(line: number): number
  ticks: { place: number; label: string }[]
}

const MOST_TICKS = 7
const TIME_STEPS = [5, 15, 30, 60, 120, 300, 600, 900, 1800, 3600, 7200]
const LINE_STEPS = [1, 2, 5, 10, 20, 50, 100, 200, 500, 1000, 2000, 5000, 10_000, 50_000]
/** A clock that goes back by more than this has started again, as it does where recordings were joined. */
const RESTART_SECONDS = 120

/** By time if the transcript has times, and otherwise by line. */
export function axisOf(units: readonly Unit[]): Axis {
  const elapsed: number[] = []
  const restarts: number[] = []
  let last = units.find(({ start }) => start !== null)?.start ?? 0
  for (const { start } of units) {
    if (start !== null && start < last - RESTART_SECONDS) restarts.push((elapsed.at(-1) ?? 0) - start)
    last = start ?? last
    elapsed.push(last + (restarts.at(-1) ?? 0))
  }
  const isTimed = (elapsed.at(-1) ?? 0) > (elapsed[0] ?? 0)
  const [from, to] = isTimed ? [elapsed[0] ?? 0, elapsed.at(-1) ?? 0] : [0.5, units.length + 0.5]
  const steps = isTimed ? TIME_STEPS : LINE_STEPS
  const step = steps.find((each) => (to - from) / each <= MOST_TICKS) ?? (to - from) / MOST_TICKS
  const placeAt = (value: number): number => Math.min(1, Math.max(0, (value - from) / (to - from)))
  const labelAt = (value: number): string =>
    isTimed ? clockTime(value).replace(step >= 60 ? /:00$/ : /^0:/, '') : String(Math.round(value))
  return {
    unit: isTimed ? 'Time' : 'Line',
    placeOf: (line) => placeAt(isTimed ? (elapsed[line - 1] ?? from) : line),
    ticks: range(Math.ceil(from / step), Math.floor(to / step) + 1).map((n) => ({
      place: placeAt(n * step),
      label: labelAt(n * step),
    })),
  }
}
