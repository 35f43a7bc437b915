/** Patterns to build on. Each is bounded, so none can go quadratic. */
export const CLOCK = String.raw`\d{1,3}(?::\d{1,2}){1,2}(?:[.,:]\d{1,9})?`
const MERIDIEM = String.raw`\s?(?!Am )[AaPp]\.?\s?[Mm]\b\.?`
const DATE = String.raw`(?:\d{1,4}[./-] ?\d{1,2}[./-] ?\d{1,4}\.?|(?:[A-Z][a-z]{2,8},? )?(?:[A-Z][a-z]{2,8}\.? \d{1,2},?|\d{1,2}[ -][A-Za-z]{3,9}\.?)[ -]\d{2,4}|Today|Yesterday)`
/** With a date or with AM or PM, so surely no offset into a recording. */
export const TIME_OF_DAY = String.raw`(?:${DATE}(?:,? {1,2}|T| at | - )\d{1,2}[:.]\d\d(?:[:.]\d\d(?:\.\d{1,9})?)?(?:${MERIDIEM}|Z|[+-]\d\d:?\d\d)?|${CLOCK}${MERIDIEM})`
export const ARROW = String.raw`\s{0,9}(?:[-–—]{1,3} ?(?:>|&gt;)|[-–—→]|to)\s{0,9}`

const SECONDS = String.raw`\d{1,6}(?:\.\d{1,20})?`
// A screen reader's "1 minute 4 seconds", which a copy from Teams has with the clock right behind it.
const IN_WORDS = String.raw`(?:\d{1,2} hours? )?(?:\d{1,3} minutes? \d{1,2} seconds?|\d{1,3} minutes?(?=\d|$)|\d{1,2} seconds?(?=\d+:))`
const OFFSET = String.raw`${CLOCK}|\d\d\.\d\d\.\d\d|(?:\d{1,2}h ?)?\d{1,3}m ?\d{1,2}s|${SECONDS}s`
// A bare number is a time only in brackets or in a range.
const NUMBER = String.raw`(?<=[[(] {0,9})(?:${SECONDS}(?=${ARROW}\d)|\d{1,6}\.\d{1,20})|^\d{1,6}\.\d{1,20}(?=${ARROW}\d)`
/** A time of day, or a start and maybe an end, for `timesIn`. It needs the flag `u`. */
export const ANY_TIME = String.raw`(?<!\d[:.]?)(?:${TIME_OF_DAY}|(?:${IN_WORDS}(?=\d))?(?<start>${OFFSET}|${IN_WORDS}|${NUMBER})(?:(?:${ARROW}|\s?[|\t]\s?)(?<end>${OFFSET}|\d{1,6}\.\d{1,20}|${SECONDS}(?= ?[\])])))?(?![\p{L}\d]))`

export function timesIn({ groups }: RegExpMatchArray): { start: number | null; end: number | null } {
  return { start: parseSeconds(groups?.start ?? ''), end: parseSeconds(groups?.end ?? '') }
}

const CLOCK_PARTS = /^(?:(\d{1,3}):)?(\d{1,4}):(\d{1,2})(?:[.,](\d{1,9})|[:;](\d{1,3}))?$/
const DOTTED_CLOCK = /^(\d{1,2})\.(\d\d)\.(\d\d)(?=$|[.,])/
const SPELLED =
  /^(?:PT)?(?:(\d{1,3}) ?h(?:ours?)? ?)?(?:(\d{1,4}) ?m(?:in(?:utes?)?)? ?)?(?:(\d{1,9}(?:\.\d{1,20})?) ?s(?:ec(?:onds?)?)?)?$/i

/** Seconds, from `1:02:03,5`, `2:03`, `1h 2m 3s` or `3.5`. Null for anything else, such as a date. */
export function parseSeconds(stamp: string): number | null {
  const text = stamp.normalize('NFKC').trim().replace(DOTTED_CLOCK, '$1:$2:$3')
  if (text === '' || text.length > 40) return null
  if (/^(?:\d+(?:[.,]\d*)?|\.\d+)(?:e[+-]?0?\d)?$/i.test(text))
    return toMilliseconds(Number(text.replace(',', '.')))
  const parts = CLOCK_PARTS.exec(text) ?? SPELLED.exec(text)
  if (!parts) return null
  const [, hours = 0, minutes = 0, seconds = 0, fraction, afterColon] = parts
  // After a colon, three digits are milliseconds. Two are frames, at a rate that the file doesn't give.
  const part = Number(`0.${fraction ?? (afterColon?.length === 3 ? afterColon : 0)}`)
  return toMilliseconds(Number(hours) * 3600 + Number(minutes) * 60 + Number(seconds) + part)
}

/** Rounds seconds, so that one time is one number however it was written. */
export function toMilliseconds(seconds: number): number {
  return Math.round(seconds * 1000) / 1000
}
