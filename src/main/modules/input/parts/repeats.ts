import type { SubtitleCue } from './cues'

const LONGEST_GAP_SECONDS = 1
const MOST_LINES_ON_SCREEN = 4

function follows(cue: SubtitleCue, previous: SubtitleCue): boolean {
  return (cue.start ?? 0) - (previous.end ?? Infinity) < LONGEST_GAP_SECONDS
}

/** Word highlighting shows a sentence once for each of its words. */
export function withoutHighlightRepeats(
  cues: SubtitleCue[],
  highlighted: ReadonlySet<SubtitleCue>,
): SubtitleCue[] {
  if (highlighted.size === 0) return cues
  const kept: SubtitleCue[] = []
  cues.forEach((cue, i) => {
    const [first, previous] = [kept.at(-1), cues[i - 1]]
    const isRepeat =
      first &&
      previous &&
      (highlighted.has(cue) || highlighted.has(previous)) &&
      cue.lines.join(' ') === previous.lines.join(' ')
    if (isRepeat) first.end = cue.end
    else kept.push(cue)
  })
  return kept
}

/** How many of a cue's first lines were still on screen from the cue before. */
function linesCarried(cue: SubtitleCue, previous: SubtitleCue | undefined): number {
  if (!previous) return 0
  for (
    let count = Math.min(cue.lines.length, previous.lines.length, MOST_LINES_ON_SCREEN);
    count > 0;
    count--
  ) {
    if (previous.lines.slice(-count).every((line, i) => line === cue.lines[i])) return count
  }
  return 0
}

/** Rolling captions show each line two or three times. In any other file, a line said twice was said twice. */
export function withoutRollingRepeats(cues: SubtitleCue[]): SubtitleCue[] {
  const carried = cues.map((cue, i) => linesCarried(cue, cues[i - 1]))
  const isFlash = ({ start, end }: SubtitleCue): boolean =>
    start !== null && end !== null && end - start < 0.05
  const rolling = cues.filter((cue, i) => carried[i] && (carried[i] < cue.lines.length || isFlash(cue)))
  if (rolling.length < cues.length * 0.25) return cues
  return cues
    .map((cue, i) => ({ ...cue, lines: cue.lines.slice(carried[i]) }))
    .filter(({ lines }) => lines.length > 0)
}

/** Live captions show a sentence again each time that it gains a word. */
export function withoutGrowingRepeats(cues: SubtitleCue[]): SubtitleCue[] {
  const grows = cues.map((cue, i) => {
    const previous = cues[i - 1]
    return (
      previous !== undefined &&
      follows(cue, previous) &&
      cue.lines.join(' ').startsWith(`${previous.lines.join(' ')} `)
    )
  })
  if (grows.filter(Boolean).length < Math.max(2, cues.length * 0.4)) return cues
  const kept: SubtitleCue[] = []
  cues.forEach((cue, i) => kept.push(grows[i] ? { ...cue, start: kept.pop()?.start ?? null } : cue))
  return kept
}
