import { posix } from 'node:path'
import { memoize, once, uniq } from 'es-toolkit'
import type { SessionDetails } from '../../../../shared/contracts/campaign'
import { loadEnglish } from '../../../../shared/text/english'
import { nameKey } from '../../../../shared/text/names'
import { lettersOf, wordPartsIn } from '../../../../shared/text/words'
import { fieldsOf } from '../../../notes/front-matter'
import { statedDetails } from '../../import/front-matter'
import { guessDetails } from '../../import/guess-details'
import type { VaultNote } from './vault'

const SAYS_SESSION = /session|episode|recap|synopsis|summar(?:y|ies)|interlude|(?:^|\/ ?)(?:ep|s) ?\d/i
const FOLDERS_NOTE =
  /^(?:notes?|recap|summary|synopsis|index|readme|session(?:[ _-](?:notes|summary|recap))?)\.md$/i
const NO_RECAP =
  /(?<![a-z])(?:prep\w*|plan(?:s|ned|ning)?|drafts?|templates?|ideas?|agenda|outlines?|maps?|handouts?|transcri\w+|to-?do)(?![a-z])/i
const NAME_IN_A_SENTENCE = /(?<=[\p{L},;] (?:\*\*|\[\[?)?)\p{Lu}\p{Ll}{2,}/gu
/** Uses in a million words, above which a capitalised word says nothing of which campaign it is from. */
const RATE_OF_A_NAME = 1
// On three tables, a session's transcript had about half of its recap's names, and seldom a fifth of another campaign's.
const SHARE_THAT_CONFIRMS = 0.25
const SHARE_THAT_REFUTES = 0.12
const DAY_MS = 86_400_000

/** A board or a drawing is kept as Markdown too, and its plug-in would choke on a block. */
export function isPlugInFile(path: string, head: string): boolean {
  return /\.excalidraw\.md$/i.test(path) || /^[\w-]+-plugin:/m.test(head.slice(0, 500))
}

/** What a note's name, or its folder's for a name such as `notes.md`, says of its session. */
export function namedDetails(path: string): SessionDetails {
  const name = posix.basename(path)
  return guessDetails(FOLDERS_NOTE.test(name) ? `${posix.basename(posix.dirname(path))}.dir` : name)
}

interface Clues extends SessionDetails {
  titles: string[]
  /** Its path, tags and first heading, which say what kind of note it is. */
  labels: string
}

function cluesIn(note: VaultNote): Clues {
  const [named, stated] = [namedDetails(note.path), statedDetails(note.head)]
  const { fields } = fieldsOf(note.head)
  const kinds = Object.entries(fields).flatMap(([name, value]) =>
    /^(?:tags?|type|category|status)$/i.test(name)
      ? JSON.stringify(value)
      : /^session/i.test(name)
        ? name
        : [],
  )
  const titles = [named.title, ...(stated.title ? [stated.title, guessDetails(stated.title).title] : [])]
  // A folder that is named for a date holds that evening's files, whatever they are called.
  const { date } = guessDetails(`${posix.basename(posix.dirname(note.path))}.dir`)
  return {
    ...named,
    date: named.date ?? date,
    ...stated,
    titles: titles.map(nameKey),
    labels: nameKey([note.path, stated.title, ...kinds, /^#{1,2} .*/m.exec(note.head)?.[0]].join(' / ')),
  }
}

export interface OwnNote {
  /** Null where two notes fit equally. */
  path: string | null
  reason: string
}

interface Sources {
  /** The name of the folder that was chosen. */
  folderName: string
  textOf: (note: VaultNote) => Promise<string>
  /** What was said in a session, with the party's names. */
  speechOf: (id: string) => Promise<string>
  /** The same people may play another campaign, so their own names prove nothing. */
  playersOf: (id: string) => Promise<string[]>
  party: string[]
  /** Any campaign's notes have these words. */
  spellNames: string[]
}

/**
 * Finds the owner's own note on a session. It takes two of: the number, the date, the title, and names that
 * the transcript has too. Null where nothing has that much.
 */
export function ownNoteFinder({
  folderName,
  textOf,
  speechOf,
  playersOf,
  party,
  spellNames,
}: Sources): (session: SessionDetails & { id: string }, among: VaultNote[]) => Promise<OwnNote | null> {
  const cluesOf = memoize(cluesIn)
  const wordsOf = (text: string): Set<string> => new Set(wordPartsIn(text))
  const spellWords = wordsOf(spellNames.join(' '))
  const partyWords = wordsOf(party.join(' '))
  const english = once(loadEnglish)

  async function namesShared(
    note: VaultNote,
    said: Set<string>,
    players: Set<string>,
  ): Promise<{ shared: number; all: number }> {
    const { rateOf } = await english()
    const names = uniq((await textOf(note)).match(NAME_IN_A_SENTENCE) ?? [])
      .map(lettersOf)
      .filter((name) => rateOf(name) < RATE_OF_A_NAME && !spellWords.has(name))
      .filter((name) => !players.has(name) || partyWords.has(name))
    return { shared: names.filter((name) => said.has(name)).length, all: names.length }
  }

  return async (session, among) => {
    const title = /^session[\d .-]*$/i.test(session.title) ? null : nameKey(session.title)
    const found: (OwnNote & { score: number })[] = []
    let said: Set<string> | undefined
    for (const note of among) {
      const { number, date, titles, labels } = cluesOf(note)
      const hasNumber = number !== null && number === session.number
      const hasDate = date !== null && date === session.date
      const hasTitle = title !== null && titles.includes(title)
      if (!hasNumber && !hasDate && !hasTitle) continue
      const isOtherNumber = number !== null && session.number !== null && !hasNumber
      const isOtherDay = Math.abs(Date.parse(date ?? '') - Date.parse(session.date ?? '')) > DAY_MS
      const isCertain = hasTitle && (hasNumber || hasDate)
      if (isOtherNumber || (isOtherDay && !isCertain)) continue
      if (!isCertain && !SAYS_SESSION.test(`${folderName}/${labels}`)) continue
      // A session may itself be called "The plan".
      const isNoRecap = NO_RECAP.test(title === null ? labels : labels.replaceAll(title, ''))
      const isTemplate = /\{\{\w[^{}]*\}\}|<%[^]*%>/.test(note.head)
      const isTranscript = (note.head.match(/\d -->|^\W{0,3}\d+:\d\d/gm)?.length ?? 0) > 20
      const isProgramsLog = /\d\d-\d\d[_T]\d{6}/.test(note.path)
      if (isNoRecap || isProgramsLog || isTemplate || isTranscript || isPlugInFile(note.path, note.head))
        continue

      const { shared, all } = await namesShared(
        note,
        (said ??= wordsOf(await speechOf(session.id))),
        wordsOf((await playersOf(session.id)).join(' ')),
      )
      if (all >= (hasTitle ? 8 : 2) && shared < SHARE_THAT_REFUTES * all) continue
      const hasNames = shared >= 2 && shared > SHARE_THAT_CONFIRMS * all
      const evidence = [
        hasNumber && 'number',
        hasDate && 'date',
        hasTitle && 'title',
        hasNames && 'names',
      ].filter(Boolean)
      if (evidence.length < 2) continue
      const reason = `It has the session’s ${new Intl.ListFormat('en-GB').format(evidence.map(String))}.`
      found.push({
        path: note.path,
        reason,
        score: evidence.length + Number(SAYS_SESSION.test(posix.basename(note.path))) / 2,
      })
    }
    const [best, next] = found.sort((a, b) => b.score - a.score)
    if (best && best.score === next?.score)
      return { path: null, reason: `${best.path} and ${next.path} fit equally.` }
    return best ?? null
  }
}
