import { isNumberedLabel } from '../../../../shared/text/speakers'
import { looksLikeName } from '../parts/labels'
import { ARROW, CLOCK } from '../parts/time'
import { stampOf } from './heads-inline'

const STAMP = String.raw`[[(]${CLOCK}(?:${ARROW}${CLOCK})?[\])]`
const INLINE_STAMP = new RegExp(String.raw` (?=\[${CLOCK}(?:${ARROW}${CLOCK})?\])`)
const INLINE_LABEL =
  /(?<=^|[.!?…"”)\]] )(?=(\[[^[\]]{1,40}\]|\p{Lu}[^.!?:"[\]]{0,40}): )|(?<=[\p{Ll},] )(?=(\[SPEAKER_\d{1,3}\]|\p{Lu}{2}[\p{Lu}\d_]{0,20}): )/gu

/** A session that lost its line breaks still has its stamps or labels, and would else be one speaker's. */
function splitOnlyLine(line: string): string[] {
  if (stampOf(line)) return line.split(INLINE_STAMP)
  const labels: { at: number; name: string }[] = []
  for (const { index, 1: afterSentence, 2: inCapitals = '' } of line.matchAll(INLINE_LABEL)) {
    const name = afterSentence ?? inCapitals
    if (name[0] === '[' || looksLikeName(name)) labels.push({ at: index, name })
    if (labels[0]?.at !== 0) return [line]
  }
  const recurs = new Set(labels.map(({ name }) => name)).size < labels.length
  return recurs || labels.length > 2 ? labels.map(({ at }, i) => line.slice(at, labels[i + 1]?.at)) : [line]
}

const MOST_NAMES = 100
const NAME = String.raw`\[[^[\]]{1,40}\]|[\p{L}\d](?:[^.!?:"[\]]|\.(?=\S)){0,40}?`
const AFTER_NAME = String.raw`(?: ?${STAMP})?: `
const LABEL = new RegExp(String.raw`(?<=^|[.!?…"”)\]] {1,3})(?:${STAMP} )?(${NAME})${AFTER_NAME}`, 'gu')
const NUMBERED = String.raw`\[?(?:Speaker|SPEAKER)[ _]?(?:\d{1,3}|[A-Z])\]?`

/**
 * Some programs put several labelled turns in each paragraph. Where that is the file's habit, each gets a line.
 * In any other file, a name and a colon inside a turn are speech.
 */
function splitParagraphs(lines: readonly string[]): readonly string[] {
  const runOn = lines.filter((line) => line.indexOf(': ') !== line.lastIndexOf(': ')).length
  const labelled = lines.filter((line) => line.includes(': ')).length
  if (runOn < labelled * 0.1 || runOn === 0) return lines

  const opening = new Set<string>()
  const inside = new Map<string, number>()
  for (const line of lines) {
    for (const { index, 1: name = '' } of line.trim().matchAll(LABEL)) {
      if (index === 0) opening.add(name)
      else inside.set(name, (inside.get(name) ?? 0) + 1)
    }
  }
  const names = [...new Set([...opening, ...inside.keys()])].filter(
    (name) =>
      looksLikeName(name.replace(/^\[|\]$/g, '')) &&
      (opening.has(name) || isNumberedLabel(name) || /^[\p{Lu}[]/u.test(name)),
  )
  if (opening.size === 0 || names.length === 0 || names.length > MOST_NAMES) return lines
  const anyOf = (some: string[]): string =>
    [NUMBERED, ...some.map((name) => name.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&'))].join('|')
  const split = (some: string[]): string[] => {
    const label = new RegExp(String.raw`(?<=^|\s)(?:${STAMP} )?(?:${anyOf(some)})${AFTER_NAME}`, 'g')
    return lines.flatMap((line) => {
      // Before the first colon, only the end of a sentence shows that this isn't part of a longer name.
      const firstColon = line.indexOf(': ')
      const starts = Array.from(line.matchAll(label), ({ index }) => index).filter(
        (at) => at > firstColon || /[.!?…] $/.test(line.slice(at - 2, at)),
      )
      return [0, ...starts].map((at, i) => line.slice(at, starts[i]))
    })
  }
  // Those who also open a paragraph prove the habit. Then one who speaks only inside paragraphs counts too.
  const proven =
    split(names.filter((name) => opening.has(name) || (inside.get(name) ?? 0) > 2)).length - lines.length
  return proven >= Math.max(2, labelled * 0.2) ? split(names) : lines
}

const LINE_NUMBER = /^\[(\d{1,7})\] /

/** As `notarius source` and prompts print them. A diariser's `[1]` recurs, but these count up. */
function withoutLineNumbers(texts: readonly string[]): readonly string[] {
  const first = Number(LINE_NUMBER.exec(texts.find(Boolean) ?? '')?.[1])
  if (Number.isNaN(first)) return texts
  const numbers = texts.flatMap((text) => LINE_NUMBER.exec(text)?.[1] ?? [])
  const countsUp = numbers.length > 2 && numbers.every((number, i) => Number(number) === first + i)
  return countsUp ? texts.map((text) => text.replace(LINE_NUMBER, '')) : texts
}

/** The lines with each turn's head at the start of one. It is the same list where they already are. */
export function withLineBreaks(numbered: readonly string[]): readonly string[] {
  const texts = withoutLineNumbers(numbered)
  const spoken = texts.filter((text) => /\S/.test(text))
  const lines = spoken.length === 1 ? splitOnlyLine(spoken[0]?.trim() ?? '') : []
  return lines.length > 1 ? lines : splitParagraphs(texts)
}
