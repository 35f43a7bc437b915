import { countBy, sum, sumBy } from 'es-toolkit'
import { counted } from '../../../shared/text/names'
import { brokenUtf8Line } from '../../encoding/text'
import type { Turn } from './format'
import { looksLikeName, mayOpenSpeech } from './parts/labels'
import { linesBySpeaker, tally } from './parts/tally'
import { parseSeconds } from './parts/time'

const FEWEST_TURNS = 6
const MARKUP_IN_NAME = /<\/?[a-z][^<>]*>|\*\*|^__.*__$|\[\[|\]\(|\{[#{]|&#?\w+;|^#+ |https?:\/\//i
const MARKUP = /<\/[a-z][\w:]{0,20}>|"\w{1,30}": ?["\d[{]/i
const EARLY_TIME = /^.{0,40}?\d:\d\d(?!\d)/
const TIMES = /(?<![\d:])\d{1,2}(?::\d\d){1,2}(?![\d:])/g
const NAME = String.raw`\p{Lu}[\p{L}\d_'’-]{0,30}(?: [\p{Lu}\d(][\p{L}\d_'’()-]{0,30}){0,3}?`
const NAME_BEFORE_MARK = new RegExp(
  String.raw`(?:^|[.!?\d\])] )[[(<]?(${NAME})[\])>]? ?(?:[:|>]|[[(]?\d{1,2}:\d\d)`,
  'gu',
)
const NAME_BEFORE_SENTENCE = /(?:^|[.!?] )(\p{Lu}\p{L}{1,30} \p{Lu}\p{L}{1,30}) \p{Lu}/gu
// UTF-8 read as windows-1252, or a byte that is neither.
const GARBLED = /\ufffd|â€|Ã[\xa1-\xbf]/

type Doubt = (turns: readonly Turn[], bytes: Uint8Array) => string | false

const share = (turns: readonly Turn[], holds: (turn: Turn) => boolean): number =>
  turns.filter(holds).length / turns.length

const unreadLabels: Doubt = (turns) => {
  if (turns.length < FEWEST_TURNS || share(turns, ({ speaker }) => speaker !== null) > 0.2) return false
  const openings = turns
    .map(({ text }) => /\p{L}[\p{L}'’]*/u.exec(text.slice(0, 40))?.[0] ?? '')
    .filter((word) => word !== '' && !mayOpenSpeech(word))
  const usual = Object.values(countBy(openings, (word) => `=${word}`))
    .filter((count) => count > 1)
    .sort((a, b) => b - a)
    .slice(0, 8)
  return sum(usual) > turns.length * 0.6 && 'most lines start alike, but no speaker was found in them.'
}

const unreadTimes: Doubt = (turns) => {
  const isUsual =
    share(turns, ({ start, text }) => start === null && text.includes(':') && EARLY_TIME.test(text)) > 0.5
  if (turns.length >= FEWEST_TURNS && isUsual) {
    return 'most lines have a time near their start, but it was read as speech.'
  }
  // People say times too, but theirs don't count up.
  const times = turns
    .filter(({ text }) => text.includes(':'))
    .flatMap(({ text }) => text.match(TIMES) ?? [])
    .map(parseSeconds)
  const rising = times.filter((time, i) => (time ?? 0) > (times[i - 1] ?? Infinity)).length
  return (
    rising >= Math.max(2, (times.length - 1) * 0.8, Math.min(10, turns.length * 0.02)) &&
    `${counted(times.length, 'time')} that count up were left in the speech.`
  )
}

const unreadNames: Doubt = (turns) => {
  const speakers = linesBySpeaker(turns)
  const hasLongNames = [...speakers.keys()].some((name) => /\p{Ll} \p{Lu}/u.test(name))
  const left: { name: string; turn: number }[] = []
  turns.forEach(({ text }, i) => {
    // Without a mark or a time, only a full name that stands before a new sentence can be a head.
    const pattern = /[:|>]/.test(text) ? NAME_BEFORE_MARK : hasLongNames && NAME_BEFORE_SENTENCE
    if (!pattern) return
    for (const [head, name = ''] of text.matchAll(pattern)) {
      const isName = speakers.has(name) || (head.endsWith(':') && looksLikeName(name) && !mayOpenSpeech(name))
      if (isName) left.push({ name, turn: i + 1 })
    }
  })
  const fewest = Math.max(2, Math.min(10, turns.length * 0.02))
  const counts = tally(left.map(({ name }) => name))
  const usual = left.filter(({ name }) => speakers.has(name) || (counts.get(name) ?? 0) > fewest)
  return (
    usual.length >= fewest &&
    `a recurring name was left in the speech ${usual.length} times, first in turn ${usual[0]?.turn}.`
  )
}

const tooManySpeakers: Doubt = (turns) => {
  const counts = [...linesBySpeaker(turns).values()]
  const once = counts.filter((count) => count === 1).length
  return (
    ((once >= 24 && once > counts.length / 2) || (once >= 10 && once > turns.length / 4)) &&
    `${once} of its ${counts.length} speakers have one line each, so headings or notes may have been taken for names.`
  )
}

// A warning is stored and printed, so it gives a line's number and never its words.
const firstLine = (turns: readonly Turn[], holds: (turn: Turn) => boolean): number =>
  turns.findIndex(holds) + 1

const markupInNames: Doubt = (turns) => {
  const line = firstLine(turns, ({ speaker }) => MARKUP_IN_NAME.test(speaker ?? ''))
  return line > 0 && `a speaker's name holds markup, first in turn ${line}.`
}

const dataAsSpeech: Doubt = (turns) =>
  (share(turns, ({ text }) => MARKUP.test(text)) > 0.2 ||
    turns.some(
      ({ text }) =>
        text.length >= 300 && /\d/.test(text) && /(?:^| )(?!https?:)(?=[!-~]{0,99}\d)[!-~]{300}/.test(text),
    ) ||
    turns.filter(({ text }) => /^[A-Za-z\d+/]{60,}$/.test(text)).length > 5) &&
  'some of what was read as speech looks like markup or encoded data.'

const garbledLetters: Doubt = (turns, bytes) => {
  const garbled = turns.filter(({ speaker, text }) => GARBLED.test(text) || GARBLED.test(speaker ?? ''))
  if (garbled.length === 0) return false
  const what = `${counted(garbled.length, 'turn has', 'turns have')} garbled letters`
  const line = brokenUtf8Line(bytes)
  if (line !== null) {
    return `${what}, because the file is UTF-8 with a broken character in line ${line}. Delete or retype that character.`
  }
  return (
    garbled.length > turns.length * 0.01 && `${what}, which the file itself holds. Export it again, as UTF-8.`
  )
}

const unlikelyTimes: Doubt = (turns) => {
  const timed = turns.filter(({ start }) => start !== null)
  const starts = timed.map(({ start }) => start ?? 0)
  if (timed.length < FEWEST_TURNS) return false
  if (starts.filter((start, i) => start < (starts[i - 1] ?? 0) - 60).length > starts.length * 0.15) {
    return 'its times often run backwards.'
  }
  // Only the steps forward count, because the clock starts again where two recordings were joined.
  const seconds = sum(starts.map((start, i) => Math.max(0, start - (starts[i - 1] ?? start))))
  const lastStep = timed.findIndex(({ start }) => start === starts.at(-1))
  const words = sumBy(timed.slice(0, lastStep), ({ text }) => text.split(' ').length)
  const isOff = words > 40 && (words / seconds > 12 || seconds > 24 * 3600)
  const length =
    seconds < 120 ? counted(Math.round(seconds), 'second') : counted(Math.round(seconds / 60), 'minute')
  return isOff && `its times don't fit its words: ${counted(words, 'word')} in ${length}.`
}

const DOUBTS = [
  unreadLabels,
  unreadTimes,
  unreadNames,
  tooManySpeakers,
  markupInNames,
  dataAsSpeech,
  garbledLetters,
  unlikelyTimes,
]

/** Each sign that a file was misread, as the end of a sentence. */
export function doubtsAbout(turns: readonly Turn[], bytes: Uint8Array): string[] {
  return DOUBTS.flatMap((doubt) => doubt(turns, bytes) || [])
}

/** The number of the first turn whose time is far back near zero, as where two recordings were joined. Else 0. */
export function clockRestart(turns: readonly Turn[]): number {
  let latest = 0
  return firstLine(turns, ({ start }) => {
    if (start === null) return false
    const isBack = start < latest - 300 && start < latest / 4 && latest < 6 * 3600
    latest = start
    return isBack
  })
}
