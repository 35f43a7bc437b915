import { countBy, sum, sumBy } from 'es-toolkit'
import { counted } from '../../../shared/text/names'
import type { Turn } from './format'
import { mayOpenSpeech } from './parts/labels'

const FEWEST_TURNS = 6
const MARKUP_IN_NAME = /<\/?[a-z][^<>]*>|\*\*|^__.*__$|\[\[|\]\(|\{[#{]|&#?\w+;|^#+ |https?:\/\//i
const MARKUP = /<\/[a-z][\w:]{0,20}>|"\w{1,30}": ?["\d[{]/i
const EARLY_TIME = /^.{0,40}?\d:\d\d(?!\d)/
// UTF-8 read as windows-1252, or a byte that is neither.
const GARBLED = /\ufffd|â€|Ã[\xa1-\xbf]/

type Doubt = (turns: readonly Turn[]) => string | false

const share = (turns: readonly Turn[], holds: (turn: Turn) => boolean): number =>
  turns.filter(holds).length / turns.length

const linesBySpeaker = (turns: readonly Turn[]): Map<string, number> => {
  const counts = new Map<string, number>()
  for (const { speaker } of turns) if (speaker !== null) counts.set(speaker, (counts.get(speaker) ?? 0) + 1)
  return counts
}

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

const unreadTimes: Doubt = (turns) =>
  turns.length >= FEWEST_TURNS &&
  share(turns, ({ start, text }) => start === null && EARLY_TIME.test(text)) > 0.5 &&
  'most lines have a time near their start, but it was read as speech.'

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
      ({ text }) => text.length >= 300 && /(?:^| )(?!https?:)(?=[!-~]{0,99}\d)[!-~]{300}/.test(text),
    ) ||
    turns.filter(({ text }) => /^[A-Za-z\d+/]{60,}$/.test(text)).length > 5) &&
  'some of what was read as speech looks like markup or encoded data.'

const garbledLetters: Doubt = (turns) => {
  const garbled = turns.filter(({ speaker, text }) => GARBLED.test(text) || GARBLED.test(speaker ?? ''))
  return (
    garbled.length > turns.length * 0.01 &&
    `${counted(garbled.length, 'turn has', 'turns have')} garbled letters. Save the file as UTF-8.`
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
  tooManySpeakers,
  markupInNames,
  dataAsSpeech,
  garbledLetters,
  unlikelyTimes,
]

/** Each sign that a file was misread, as the end of a sentence. */
export function doubtsAbout(turns: readonly Turn[]): string[] {
  return DOUBTS.flatMap((doubt) => doubt(turns) || [])
}
