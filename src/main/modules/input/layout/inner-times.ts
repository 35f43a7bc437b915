import type { Turn } from '../format'
import { ARROW, CLOCK, parseSeconds } from '../parts/time'

const INNER_TIME = new RegExp(String.raw`(?<!\S)[[(](${CLOCK})(?:${ARROW}${CLOCK})?[\])](?!\S)`, 'g')

/**
 * Takes out the times that a program put inside the speech, which it did if they count up.
 * Each starts a turn, unless it falls in a speaker's `unstamped` one. Then it is the time of those that follow.
 */
export function withInnerTimes(turns: Turn[], unstamped: ReadonlySet<Turn>): Turn[] {
  const times = turns
    .filter(({ text }) => text.includes(':'))
    .flatMap(({ text }) => Array.from(text.matchAll(INNER_TIME), (time) => parseSeconds(time[1] ?? '') ?? 0))
  const rising = times.filter((time, i) => time > (times[i - 1] ?? Infinity)).length
  if (rising < Math.max(1, (times.length - 1) * 0.8, turns.length / 100)) return turns
  let latest: number | null = null
  return turns.flatMap((turn) => {
    const [first = '', ...rest] = turn.text.split(INNER_TIME)
    const start = unstamped.has(turn) && latest !== null ? Math.max(latest, turn.start ?? 0) : turn.start
    const pieces = [{ ...turn, start, text: first }]
    for (let i = 0; i < rest.length; i += 2) {
      latest = parseSeconds(rest[i] ?? '')
      pieces.push({ ...turn, start: latest, end: null, text: rest[i + 1] ?? '' })
    }
    return rest.length > 0 && (turn.speaker === null || !unstamped.has(turn) || first.trim() === '')
      ? pieces.filter(({ text }) => text.trim() !== '')
      : { ...turn, start, text: pieces.map(({ text }) => text).join(' ') }
  })
}
