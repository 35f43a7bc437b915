import { diffArrays } from 'diff'
import { intersection } from 'es-toolkit'
import { NotariusError } from '../../shared/contracts/errors'
import { cutAtBlock, markerOf } from './markers'

/** How to tell our lines in a block from those that the owner has typed there. */
export interface Authorship {
  /** For each of a block's lines, whether we wrote it. */
  whichAreOurs: (lines: string[]) => boolean[]
  /** The part of a line that says what it is about, without what changes as the review goes on. */
  subjectOf: (line: string) => string
}

/** One of our lines, with all that stands between it and the next. */
interface BlockLine {
  text: string
  gap: string
}

const hasWords = (text: string): boolean => text.trim() !== ''

/** The first stands for the opening marker. */
function linesOf(inside: string, whichAreOurs: Authorship['whichAreOurs']): BlockLine[] {
  const pieces = inside.split(/(\r?\n)/)
  const ours = whichAreOurs(pieces)
  const lines: BlockLine[] = [{ text: '', gap: '' }]
  for (const [i, piece] of pieces.entries()) {
    const last = lines.at(-1)
    if (hasWords(piece) && ours[i]) lines.push({ text: piece, gap: '' })
    else if (last) last.gap += piece
  }
  return lines
}

const theirWords = (lines: BlockLine[], ending: string): string =>
  lines
    .flatMap(({ gap }) => (hasWords(gap) ? gap.replace(/^\s*\n|[\r\n]+$/g, '') : []))
    .join(ending.repeat(2))

const wordsOf = (line: string): string[] => line.match(/[\p{L}\p{N}]+/gu) ?? []

/**
 * A line that the owner has rewritten is theirs now, and isn't listed a second time. It stands where ours is
 * missing, begins with the same sign, and has most of its words.
 */
function withoutRewritten(
  fresh: BlockLine[],
  old: BlockLine[],
  subjectOf: Authorship['subjectOf'],
): BlockLine[] {
  const subjects = (lines: BlockLine[]): string[] => lines.map(({ text }) => subjectOf(text))
  const [oldLeft, freshLeft] = [[...old], [...fresh]]
  const theirsIn = (lines: BlockLine[]): string[] =>
    lines.flatMap(({ gap }) => gap.split(/\r?\n/)).filter(hasWords)
  const signOf = (line: string): string => /^\s*\W?/.exec(line)?.[0] ?? ''
  let nearby: string[] = []
  return diffArrays(subjects(old), subjects(fresh)).flatMap(({ added, removed, count }) => {
    if (removed) nearby.push(...theirsIn(oldLeft.splice(0, count)))
    else if (!added) nearby = theirsIn(oldLeft.splice(0, count).slice(-1))
    return freshLeft.splice(0, removed ? 0 : count).filter(({ text }) => {
      const words = wordsOf(subjectOf(text))
      const isRewritten = (line: string): boolean =>
        signOf(line) === signOf(text) && intersection(words, wordsOf(line)).length >= 0.7 * words.length
      const at = added ? nearby.findIndex(isRewritten) : -1
      return at < 0 || nearby.splice(at, 1).length === 0
    })
  })
}

/** The new lines with the owner's remarks where they stood. `orphans` were under an item that is gone. */
function merge(
  old: BlockLine[],
  fresh: BlockLine[],
  { subjectOf }: Authorship,
): { inside: string; orphans: BlockLine[] } {
  const wanted = withoutRewritten(fresh, old, subjectOf)
  const merged: BlockLine[] = []
  const orphans: BlockLine[] = []
  const [oldLeft, wantedLeft] = [[...old], [...wanted]]
  const subjects = (lines: BlockLine[]): string[] => lines.map(({ text }) => subjectOf(text))
  let isItemKept = true
  for (const { added, removed, count } of diffArrays(subjects(old), subjects(wanted))) {
    for (let i = 0; i < count; i++) {
      const [was, is] = [added ? undefined : oldLeft.shift(), removed ? undefined : wantedLeft.shift()]
      if (was) isItemKept = !removed || (was.text.startsWith(' ') ? isItemKept : !was.text.startsWith('- '))
      const last = merged.at(-1)
      if (is) merged.push({ text: is.text, gap: was && hasWords(was.gap) ? was.gap : is.gap })
      else if (was && hasWords(was.gap)) {
        if (last && isItemKept) last.gap = last.gap.replace(/\r?\n$/, '') + was.gap
        else orphans.push(was)
      }
    }
  }
  // What stood against a marker must not run into one of our lines.
  const apart = ({ text, gap }: BlockLine, i: number): string =>
    text +
    (i === 0 || /^\r?\n/.test(gap) ? '' : '\n') +
    gap +
    (i === merged.length - 1 || gap.endsWith('\n') ? '' : '\n')
  return { inside: merged.map(apart).join(''), orphans }
}

const endingOf = (note: string): string => (note.includes('\r\n') ? '\r\n' : '\n')

/** The note with this block in it, and whether the owner had written inside the block. */
export function withBlock(
  note: string,
  { key, block }: { key: string; block: string },
  authorship: Authorship,
  path: string,
): { text: string; hasRemarks: boolean } {
  const ending = endingOf(note)
  const fresh = `\n\n${block}\n\n`.replaceAll('\n', ending)
  const { before, inside, after } = cutAtBlock(note, key, path) ?? {
    before: note === '' ? '' : note + ending.repeat(2),
    inside: '',
    after: ending,
  }
  const old = linesOf(inside, authorship.whichAreOurs)
  const merged = merge(
    old,
    linesOf(fresh, (lines) => lines.map(() => true)),
    authorship,
  )
  const orphans = theirWords(merged.orphans, ending)
  const below =
    orphans === '' ? after : ending.repeat(2) + orphans + (/^\r?\n/.test(after) ? '' : ending) + after
  const text = before + markerOf('begin', key) + merged.inside + markerOf('end', key) + below
  if (!cutAtBlock(text, key, path))
    throw new NotariusError('bad_note', `${path} ends inside a code fence that is never closed. Close it.`)
  return { text, hasRemarks: old.some(({ gap }) => hasWords(gap)) }
}

/** The note without our lines of this block. What the owner wrote inside it stays. */
export function withoutBlock(note: string, key: string, authorship: Authorship, path: string): string {
  const cut = cutAtBlock(note, key, path)
  if (!cut) return note
  const { before, inside, after } = cut
  const remarks = theirWords(linesOf(inside, authorship.whichAreOurs), endingOf(note))
  if (remarks !== '' || hasWords(after)) return before + remarks + after
  // The line breaks around a block at the end came with it.
  return before.replace(/(?:\r?\n){1,2}$/, '') + after.replace(/^\r?\n/, '')
}
