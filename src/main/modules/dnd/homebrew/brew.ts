import { takeWhile } from 'es-toolkit'
import type { HomebrewFindings } from './findings'
import { isGroupHeading, isLevelLine } from './level-line'
import { factsInLines } from './read-facts'

const LINES_TO_CASTING_TIME = 4
const LINES_TO_DURATION = 7

function withoutMarkup(line: string): string {
  return line
    .slice(0, 300)
    .replace(/<\/?\w[^<>]*>|\{[^{}]*\}|[*_`]|^[#>\s-]+|#+\s*$/g, '')
    .replace(/\[([^[\]]*)\]\([^()]*\)/g, '$1')
    .replace(/&nbsp;/g, ' ')
    .replace(/&amp;/g, '&')
    .trim()
}

/** Homebrewery, GM Binder, or text copied from a book: a spell is a name with a level line below it. */
export function readBrew(text: string, findings: HomebrewFindings): boolean {
  const lines = text
    .replace(/<!--[^]*?(?:-->|$)/g, (comment) => comment.replace(/.+/g, ''))
    .split('\n')
    .map((raw, i) => ({ number: i + 1, isHeading: /^[>\s]{0,4}#/.test(raw), text: withoutMarkup(raw), raw }))
    .filter((line) =>
      /[\p{L}\p{N}]/u.test(line.text) ? !/^\\(?:page|column)/.test(line.text) : /^#{2,6}\s*$/.test(line.raw),
    )
  const hasCastingTime = (from: number): boolean =>
    lines.slice(from, from + LINES_TO_CASTING_TIME).some((line) => /^casting time\b/i.test(line.text))

  const hasHeadings = lines.some((line, i) => line.isHeading && isLevelLine(lines[i + 1]?.text ?? ''))
  lines.forEach((line, i) => {
    const next = lines[i + 1]
    if (!next || next.isHeading || isGroupHeading(line.text)) return
    // Without its level line, or its heading's marks, a spell still shows by its casting time.
    const isSpell = isLevelLine(next.text)
      ? (line.isHeading && !(isGroupHeading(next.text) && !/^\s*[*_]/.test(next.raw))) ||
        hasCastingTime(i + 2) ||
        (!hasHeadings && !isGroupHeading(next.text))
      : line.isHeading &&
        !isLevelLine(line.text) &&
        [next, lines[i + 2]].some(
          (below, at) =>
            /^casting time\b/i.test(below?.text ?? '') &&
            (at === 0 || /^\s*[*_]/.test(next.raw)) &&
            !isLevelLine(next.text),
        )
    if (!isSpell) return
    // The next heading or level line is another spell's.
    const below = takeWhile(
      lines.slice(i + 1, i + 1 + LINES_TO_DURATION),
      (each) => each === next || !(each.isHeading || isLevelLine(each.text)),
    ).map((each) => each.text)
    const name = line.text.replace(/ ?\((?:ritual|concentration)\)$/i, '')
    const heading = (isLevelLine(next.text) ? next.text : '') + line.text.slice(name.length)
    findings.add(`line ${line.number}`, name, [], factsInLines([heading, ...below]))
  })
  if (findings.spells.length + findings.problems.length === 0) return false
  findings.title = lines.find(({ raw }) => raw.startsWith('# '))?.text ?? null
  return true
}
