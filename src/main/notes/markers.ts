import type { Nodes } from 'mdast'
import { fromMarkdown } from 'mdast-util-from-markdown'
import { NotariusError } from '../../shared/contracts/errors'
import { frontMatterOf } from './front-matter'

const MARKER = /<!-- notarius:(begin|end) (\S+) -->/g
const QUOTING = ['code', 'inlineCode', 'blockquote']

export function markerOf(which: 'begin' | 'end', key: string): string {
  return `<!-- notarius:${which} ${encodeURIComponent(key)} -->`
}

/** Whether a note's bytes could hold a marker, in UTF-16 too. It spares decoding a whole vault. */
export function mayHoldMarker(bytes: Buffer): boolean {
  return bytes.includes('notarius:') || bytes.includes([...'notarius:'].join('\0'))
}

/** The markers that count. One that is quoted, as code or in a quotation, is the owner's text. */
export function liveMarkers(note: string): RegExpExecArray[] {
  const body = frontMatterOf(note).end
  const markers = [...note.matchAll(MARKER)].filter(({ index }) => index >= body)
  if (markers.length === 0) return []
  // The parser would skip a BOM, and count its offsets from after it.
  const quoted = quotedRanges(fromMarkdown(note.slice(body).replace(/^\ufeff/, ' ')))
  return markers.filter(
    ({ index }) => !quoted.some(([from, to]) => from <= index - body && index - body < to),
  )
}

function quotedRanges(node: Nodes): [number, number][] {
  if (QUOTING.includes(node.type)) return [[node.position?.start.offset ?? 0, node.position?.end.offset ?? 0]]
  return 'children' in node ? node.children.flatMap(quotedRanges) : []
}

/** A note cut at a block's markers, which belong to none of the three parts. */
export interface CutNote {
  before: string
  inside: string
  after: string
}

/** Null if the note has no such block. */
export function cutAtBlock(note: string, key: string, path: string): CutNote | null {
  const [begin, end] = [markerOf('begin', key), markerOf('end', key)]
  const own = liveMarkers(note).filter(([marker]) => marker === begin || marker === end)
  const [first, second] = own
  if (!first) return null
  if (own.length > 2 || first[0] !== begin || second?.[0] !== end)
    throw new NotariusError(
      'bad_note',
      `${path} should have the line ${begin} once, and then ${end} once, outside any code. Put them right or remove both.`,
    )
  return {
    before: note.slice(0, first.index),
    inside: note.slice(first.index + begin.length, second.index),
    after: note.slice(second.index + end.length),
  }
}
