const SCHOOL = String.raw`(?:abjuration|conjuration|divination|enchantment|evocation|illusion|necromancy|transmutation|\p{L}{2,14}(?:mancy|urgy))`
const ORDINAL = String.raw`(?:\d{1,2}(?:st|nd|rd|th)|first|second|third|fourth|fifth|sixth|seventh|eighth|ninth)`
const LEVEL = String.raw`(?:(?:${ORDINAL}|\d{1,2})[-–‑ ]{0,3}(?:level|lvl)|(?:level|lvl\.?):? ?\d{1,2})`

// "3rd-level Ferryman feature" and "Level 4 Wizard" head a class feature, so a school or nothing must follow.
const LEVEL_LINE = new RegExp(
  String.raw`^(?:(?:${LEVEL}|cantrip)(?:[-–—,:\s(]{1,4}(?:${SCHOOL}|spell\b|ritual\b)|$)|(?:\p{L}{3,20} )cantrip(?:$| ?\()|${SCHOOL}[-–—,:\s(]{1,4}(?:${LEVEL}|cantrip))`,
  'iu',
)
const GROUP_HEADING = new RegExp(
  String.raw`^(?:cantrips?(?: \(.{1,12}\))?|${LEVEL}(?: spells)?|(?:\w{1,12} )?spells|spell(?: list| ?names?)?|names?):?$`,
  'i',
)
const DETAIL = new RegExp(
  String.raw`^(?:${LEVEL}|${ORDINAL}|\d|cantrip|${SCHOOL}|ritual|concentration)(?![\p{L}\d])`,
  'iu',
)

/** As in `2nd-level illusion`, `Evocation cantrip` or `Level 4 Necromancy (Wizard)`. */
export function isLevelLine(line: string): boolean {
  return line.length <= 160 && LEVEL_LINE.test(line)
}

/** As in `Cantrips` or `2nd Level`, above some names of a list. */
export function isGroupHeading(line: string): boolean {
  return GROUP_HEADING.test(line)
}

/** Whether what follows a name gives its level or school. */
export function isDetail(text: string): boolean {
  return DETAIL.test(text)
}

const ORDINAL_WORDS = 'cantrip first second third fourth fifth sixth seventh eighth ninth'.split(' ')
const LEVEL_IN = new RegExp(String.raw`cantrip|${LEVEL}|^(?:${ORDINAL}|\d{1,2})(?=$|[,;)]| ${SCHOOL})`, 'iu')
const SCHOOL_IN = new RegExp(SCHOOL, 'iu')

/** The level that a level line or a cell gives, where it is one from 0 to 9. */
export function levelIn(text: string): number | undefined {
  const said = LEVEL_IN.exec(text)?.[0].toLowerCase() ?? ''
  const level = Number(/\d+/.exec(said)?.[0] ?? ORDINAL_WORDS.findIndex((word) => said.startsWith(word)))
  return level >= 0 && level <= 9 ? level : undefined
}

export function schoolIn(text: string): string | undefined {
  return SCHOOL_IN.exec(text)?.[0].toLowerCase()
}
