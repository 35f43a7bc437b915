import { mayOpenSpeech } from '../parts/labels'
import { tally } from '../parts/tally'

const MOST_SPEAKERS = 12
const NAME_WORD = /^(?:\p{Lu}[\p{L}\d_'’-]*|\p{Ll}+[\d_.][\p{L}\d_.]*[\p{L}\d]|\([^()]{1,30}\)),?$/u

/** The words at the start of a text that may be a name, though nothing parts them from the speech. */
function leadingNameWords(text: string): string[] {
  const numbered = /^speaker[ _]?(?:\d{1,3}|[A-Z])\b,?(?= )/i.exec(text)
  if (numbered) return [numbered[0]]
  const words = text.slice(0, 140).split(' ', 6)
  const end = words.findIndex(
    (word, i) => !NAME_WORD.test(word) || mayOpenSpeech(word) || words[i - 1]?.endsWith(','),
  )
  const run = words.slice(0, end < 0 ? -1 : end)
  // The last capital before a small letter starts the speech.
  return run.length > 1 && /^\p{Ll}/u.test(words[end] ?? '') && !run.at(-1)?.endsWith(',')
    ? run.slice(0, -1)
    : run
}

/**
 * In `Tam Orrel I cast`, only the other lines show where the name ends: it is what they have in common.
 * Gives each text's name, or null unless nearly all start with one of a few.
 */
export function bareNames(texts: readonly string[], fewestSpeakers: number): string[] | null {
  const runs = texts.map(leadingNameWords)
  const counts = tally(runs.flatMap((run) => run.map((_, i) => run.slice(0, i + 1).join(' '))))
  const count = (run: string[], length: number): number => counts.get(run.slice(0, length).join(' ')) ?? 0
  const names = runs.map((run) => {
    let length = Math.min(1, run.length)
    const isShared = (longer: number): boolean =>
      longer > count(run, 1) * 0.6 || (longer > 2 && longer > count(run, length) * 0.3)
    while (length < run.length && isShared(count(run, length + 1))) length++
    return run.slice(0, length).join(' ')
  })
  const named = names.filter(Boolean)
  const speakers = new Set(named).size
  const areFew = speakers >= fewestSpeakers && speakers <= Math.min(MOST_SPEAKERS, named.length * 0.6)
  return areFew && named.length >= texts.length * 0.9 ? names : null
}
