import { escapeRegExp } from 'es-toolkit'
import type { InputFile } from '../../../engine/contracts/modules'
import { type Format, type OpenedFile, type Turn, untimed } from '../format'
import { bareNames } from '../layout/bare-names'
import { openFile } from '../open'
import { isSentence, TITLE_LINES } from '../parts/blocks'
import { withoutEmphasis } from '../parts/emphasis'
import { looksLikeName } from '../parts/labels'
import { htmlToText } from '../parts/markup'
import { tally } from '../parts/tally'
import { ANY_TIME, parseSeconds, timesIn } from '../parts/time'
import { isWebPage } from './documents'

const SHOWN = { lines: 60, lineCharacters: 300 }
// Every piece is bounded, and none matches what its neighbour does, so no layout can make a search hang.
const PIECE = /\{name\}|\{time\}|\s+|\d+|[^]/gu
const TIME = String.raw`(?:${ANY_TIME}|(?<other>\d(?:[\d:.,'’_hms-]{0,18}\d)?s?))`

function patternOf(piece: string): string {
  if (piece === '{name}') return String.raw`(?<name>\S.{0,79}?)`
  if (piece === '{time}') return TIME
  if (piece.includes('\n')) return String.raw`[ \t]{0,9}\n\s{0,9}(?!\s)`
  return /\s/.test(piece)
    ? String.raw`[ \t]{1,20}(?![ \t])`
    : /\d/.test(piece)
      ? String.raw`\d{1,12}`
      : escapeRegExp(piece)
}

function readAs(text: string, layout: string): { turns: Turn[]; top: string } {
  // Where only a space ends the name, the other turns show how many words it has.
  const isBare = /\{name\}[ \t]*$/.test(layout)
  const head = isBare ? layout.replace(/\{name\}[ \t]*$/, '') : layout.replace(/[ \t]+$/, '')
  const pattern = (head.trimStart().match(PIECE) ?? []).map(patternOf).join('')
  const found = [
    ...text.matchAll(new RegExp(String.raw`^[ \t]{0,20}${pattern}${pattern ? '' : '(?=\\S)'}`, 'gmu')),
  ]
  const counts = tally(found.map(({ groups }) => groups?.name ?? ''))
  const heads = found.filter(({ groups }) => {
    const name = groups?.name ?? ''
    return (
      isBare ||
      (!/\d:\d\d/.test(name) &&
        (layout.includes('{time}') || looksLikeName(name) || (counts.get(name) ?? 0) > 2))
    )
  })
  const speech = heads.map((each, i) => text.slice(each.index + each[0].length, heads[i + 1]?.index))
  const names = isBare ? bareNames(speech, 1) : null
  if (isBare && !names) return { turns: [], top: '' }
  const turns = heads.map((each, i): Turn => {
    const { name = names?.[i] ?? null, other } = each.groups ?? {}
    return {
      speaker: name && withoutEmphasis(name.trim()).replace(/,$/, ''),
      ...(other
        ? { start: parseSeconds(other) ?? parseSeconds(other.replace(/\D+/g, ':')), end: null }
        : timesIn(each)),
      text: withoutEmphasis(speech[i]?.slice(names?.[i]?.length) ?? ''),
      hadLabel: true,
    }
  })
  return { turns, top: text.slice(0, heads[0]?.index) }
}

function textOf(file: Pick<OpenedFile, 'name' | 'text' | 'head'>): Promise<string> | string {
  return isWebPage(file) ? htmlToText(file.text, file.name) : file.text
}

/** The top of a file as a taught layout sees it. Null for JSON, whose fields have names. */
export async function textToMark(file: InputFile): Promise<string | null> {
  const opened = await openFile(file, true)
  if (opened.json !== undefined) return null
  const text = await textOf({ ...opened, name: file.name })
  const lines = text
    .replace(/\n{3,}/g, '\n\n')
    .trimStart()
    .split('\n', SHOWN.lines)
  return lines.map((line) => line.slice(0, SHOWN.lineCharacters)).join('\n')
}

export const taught: Format = {
  key: 'taught',
  label: 'A layout that you teach',
  mayShowTimeOfDay: true,
  recognises: () => false,
  async read(transcript) {
    const text = await textOf(transcript)
    const [best] = transcript.layouts
      .map((layout) => readAs(text, layout))
      .sort((a, b) => b.turns.length - a.turns.length)
    if (!best || best.turns.length < 2) return []
    const top = best.top
      .split('\n')
      .map((line) => line.trim())
      .filter(Boolean)
    const spoken = top.filter(isSentence)
    transcript.skip(TITLE_LINES, top.length - spoken.length)
    return [...spoken.map((line) => untimed(null, line)), ...best.turns]
  },
}
