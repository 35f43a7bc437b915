import { basename, dirname, extname, join, resolve } from 'node:path'
import { pick } from 'es-toolkit'
import type { SessionDetails } from '../../../shared/contracts/campaign'
import { limits } from '../../../shared/contracts/limits'
import { namesIn } from '../../campaign/sync-copies'
import { decodeText } from '../../encoding/text'
import { trackName } from '../../modules/input/file-names'
import { readLimited } from '../../storage/read'
import type { Examined } from './examine'
import { statedDetails } from './front-matter'
import { guessDetails } from './guess-details'
/** Words that say what a file is, and not which session. */
const WHAT_IT_IS =
  /\b(?:(?:full|raw|clean(?:ed)?|audio|meeting(?: saved)?) )?(?:transcripts?|transcriptions?|recordings?|closed captions?|captions?|subtitles?)\b(?: \(\d\))?|\b(?:\d{3,4}x\d{3,4}|cleaned|vtt|srt)\b/gi
const NO_TITLE =
  /^(?:|sessions?(?: [\d.-]+)?(?: notes)?|audio|output|out|merged|raw|cleaned|cc|text|log|chat|index|tracks|craig\b.*|zoom|downloads|desktop|documents|tmp|summaries|old|untitled|[\d .-]+)$/i
const ZOOM_STAMP = /GMT(\d{4})(\d\d)(\d\d)-(\d\d)(\d\d)(\d\d)/

function hintsIn(name: string): Partial<SessionDetails> {
  const { title, number, date } = guessDetails(name.replace(ZOOM_STAMP, ''))
  const own = title
    .replace(WHAT_IT_IS, '')
    .replace(/^[ .,:–-]+|[ .,:–-]+$/g, '')
    .replace(/\s{2,}/g, ' ')
  return {
    ...(!NO_TITLE.test(own) && { title: own }),
    ...(number !== null && { number }),
    ...(date !== null && { date }),
  }
}

/** Zoom names a recording by the time in Greenwich, where an American evening is already the next day. */
function zoomDate(name: string): string | undefined {
  const [, year, month, day, hour, minute] = ZOOM_STAMP.exec(name) ?? []
  const began = new Date(`${year}-${month}-${day}T${hour}:${minute}Z`)
  return Number.isNaN(began.getTime()) ? undefined : began.toLocaleDateString('sv-SE')
}

/**
 * Each of a session's details, from the first that gives it: the file's name, its folder's, its front matter,
 * the session's note beside it, and Zoom's stamp. A folder that holds other sessions too says nothing of this one.
 */
export async function detailsOf(
  { place, stated, wasNamed }: Examined,
  hasFolderToItself: boolean,
): Promise<SessionDetails> {
  const name = basename(place)
  const own = hintsIn(name)
  // A file that was picked out of a folder may have any number of others beside it.
  const trustsFolder =
    hasFolderToItself &&
    (!wasNamed || (own.title === undefined && own.number === undefined && own.date === undefined))
  const folder = trustsFolder
    ? folderHints(dirname(resolve(place)), wasNamed || own.number !== undefined)
    : {}
  const { title: statedTitle, ...statedRest } = stated
  const front = { ...statedRest, ...(statedTitle && pick(hintsIn(statedTitle), ['title'])) }
  const known = { ...front, ...folder, ...own }
  const {
    title,
    number = null,
    date = zoomDate(name) ?? null,
  } = { ...(await noteBeside(place, known.number ?? undefined, trustsFolder)), ...known }
  const plain = number === null && date === null ? guessDetails(name).title : `Session ${number ?? date}`
  return { title: title ?? plain, number, date }
}

/** A folder such as "Transcripts" within a session's own is passed through. */
function folderHints(folder: string, isWary: boolean): Partial<SessionDetails> {
  const hints = hintsIn(`${basename(folder)}.dir`)
  if (Object.keys(hints).length === 0) {
    const above = hintsIn(`${basename(dirname(folder))}.dir`)
    return /session|episode/i.test(basename(dirname(folder))) || above.date ? above : {}
  }
  // Without a number or a date, its name may be the campaign's or the owner's.
  return isWary && hints.number === undefined && hints.date === undefined ? {} : hints
}

/** The note that has the session's number or the file's or folder's name, or else the only one in its folder. */
async function noteBeside(
  place: string,
  number: number | undefined,
  hasFolderToItself: boolean,
): Promise<Partial<SessionDetails>> {
  const folder = dirname(resolve(place))
  const notes = namesIn(folder).filter((name) => /\.md$/i.test(name) && name !== basename(place))
  const stems = [trackName(basename(place)).stem, ...(hasFolderToItself ? [basename(folder)] : [])]
  const note =
    notes.find((name) => stems.includes(basename(name, extname(name)))) ??
    notes.find(
      (name) => number !== undefined && guessDetails(name).number === number && !/transcri/i.test(name),
    ) ??
    (hasFolderToItself && notes.length === 1 ? notes[0] : undefined)
  if (note === undefined) return {}
  const text = await readLimited(join(folder, note), limits.referenceBytes, 'a note').then(
    decodeText,
    () => '',
  )
  const named = hintsIn(note)
  return { ...(named.number !== undefined && named), ...statedDetails(text) }
}
