import type { HomebrewFindings } from './findings'
import { isDetail, isGroupHeading } from './level-line'
import { factsInLines } from './read-facts'

const BULLET = /^(?:[-*+•·◦▪–]\s*(?:\[[ x]\] )?|\d{1,4}[.)]\s+)/
const COMMENT = /^(?:#|\/\/)/
const ALIASES = /^(.+?) \((?:aka|a\.k\.a\.|alias(?:es)?|also):? (.+)\)$/i

/** One name on each line. A comma belongs to the name. */
export function readList(text: string, findings: HomebrewFindings): void {
  text.split('\n').forEach((raw, i) => {
    const line = raw.trim().slice(0, 500)
    const entry = line
      .replace(/^(\*{1,3}|_{1,3})(?=\S)(.+?)\1/, '$2')
      .replace(BULLET, '')
      .replace(/^(\*{1,3}|_{1,3})(.+?)\1/, '$2')
      .replace(/[,;\t]+$/, '')
      .replace(/^["“](.*)["”]$|^\[\[(.*)\]\]$/, '$1$2')
    if (/^[-=_*\s]*$/.test(entry) || COMMENT.test(line) || isGroupHeading(entry)) return
    const place = `line ${i + 1}`
    const details = entry.slice(withoutDetails(entry).length).replace(/^\W+/, '')
    const [, named = entry, aliases = ''] = ALIASES.exec(withoutDetails(entry)) ?? [
      undefined,
      withoutDetails(entry),
    ]
    if (/[<>{}]|: |:$|\p{Ll}{3}[.?](?: |$)/u.test(named))
      findings.report(place, "skipped, as it doesn't look like a spell's name.")
    else if (named.split(/[,;]/).length > 2)
      findings.report(place, 'skipped, as it seems to hold several names. Put each on a line of its own.')
    else findings.add(place, named, aliases.split(/[,;]/), factsInLines([details]))
  })
}

/** `Brine Whistle (cantrip)` and `Brine Whistle - 1st level` name Brine Whistle. */
function withoutDetails(entry: string): string {
  const end = [...entry.matchAll(/ \(| [-–—] |: |, |\t/g)].find(({ 0: mark, index }) =>
    isDetail(entry.slice(index + mark.length)),
  )
  return entry.slice(0, end?.index)
}
