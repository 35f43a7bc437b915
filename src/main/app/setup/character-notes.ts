import { join, parse } from 'node:path'
import { uniq } from 'es-toolkit'
import { type CharacterSheet, CLASSES } from '../../../shared/contracts/setup'
import { nameKey } from '../../../shared/text/names'
import { isCampaign } from '../../campaign/create'
import { fieldsOf, frontMatterOf } from '../../notes/front-matter'
import { readNoteBytes } from '../../notes/note-file'
import { foldersUnder } from '../../notes/walk'

/** A player's character, as the owner's notes describe them. */
export interface NotedCharacter extends CharacterSheet {
  /** Whatever the notes say of who plays them. */
  player: string
}

const OF_PLAYERS = /(?<![a-z])(?:pcs?|players?|player[ _-]?characters?|party|heroes)(?![a-z])/i
const CLASS_WORD = new RegExp(String.raw`\b(?:${CLASSES.join('|')})\b`, 'gi')
const HEAD_CHARACTERS = 20_000
const MOST_NOTES = 20_000

/** From characters' own notes, and from any table with a column of characters beside one of players. */
export async function charactersNotedIn(folder: string): Promise<NotedCharacter[]> {
  const found: NotedCharacter[] = []
  const enters = (path: string, trail: string[]): boolean =>
    !/template/i.test(trail.join()) && !isCampaign(path)
  let notes = 0
  for await (const { path, trail, files } of foldersUnder(folder, {
    enters,
    followsLinks: false,
    problems: [],
  })) {
    for (const name of files.filter((each) => /\.md$/i.test(each) && notes++ < MOST_NOTES)) {
      const text =
        (await readNoteBytes(join(path, name)).catch(() => null))?.toString('utf8', 0, HEAD_CHARACTERS) ?? ''
      found.push(...inOwnNote(text, parse(name).name, OF_PLAYERS.test(trail.at(-1) ?? '')), ...inTables(text))
    }
  }
  return withNamesakesJoined(found)
}

const plain = (text: string): string => text.replace(/\[\[(?:[^\]|]*\|)?|\]\]|\]\([^)]*\)|[[*_`]/g, '').trim()
const classesIn = (text: string): string[] =>
  uniq(text.match(CLASS_WORD)?.map((word) => word.toLowerCase()) ?? [])

/** "Bru (Felonias Bru)" and `Rinestra "Rin" Genleth` are two names each. */
function namesIn(written: string): string[] {
  const inner = [...written.matchAll(/[("“]([^()"”]+)[)"”]/g)].map(([, name = '']) => name)
  return [written.replace(/ ?[("“][^()"”]+[)"”]/g, ''), ...inner]
    .map(plain)
    .filter((name) => /^\p{Lu}.{1,40}$/u.test(name))
}

function inOwnNote(text: string, fileName: string, isInPlayersFolder: boolean): NotedCharacter[] {
  if (
    !isInPlayersFolder &&
    !/^(?:player|played[ _]by): *\S|^type: *["']?(?:pc|player)/im.test(frontMatterOf(text).yaml)
  )
    return []
  const fields = new Map(
    Object.entries(fieldsOf(text).fields).map(([key, value]) => [
      key.toLowerCase(),
      [value].flat().filter((each) => typeof each === 'string'),
    ]),
  )
  const stated = (key: string): string =>
    fields.get(key)?.join(', ') ??
    plain(new RegExp(String.raw`^[>|*\- ]*${key}\**(?::+| *\|)\** *([^|\n]+)`, 'im').exec(text)?.[1] ?? '')
  const opening =
    text
      .slice(frontMatterOf(text).end)
      .trimStart()
      .split(/\n#{2,} /)[0] ?? ''
  const classes =
    [stated('class'), stated('description'), opening.slice(0, 300)]
      .map(classesIn)
      .find((some) => some.length > 0) ?? []
  const player = stated('player') || stated('played by')
  const [name, ...others] = namesIn(
    /\p{Lu}/u.test(fileName) ? fileName : stated('title') || (/^# (.*)/m.exec(text)?.[1] ?? ''),
  )
  // A page about the whole party names several classes, or none.
  if (
    name === undefined ||
    /\b(?:party|sheet|index)\b/i.test(fileName) ||
    (player === '' && (classes.length === 0 || classes.length > 3))
  )
    return []
  const level = Number(stated('level'))
  const aliases = [...others, ...(fields.get('aliases') ?? []).flatMap(namesIn)]
  // A page's address is often what the character is called, where its title has a rank or a surname too.
  const called = [name, ...aliases]
    .flatMap((each) => each.split(' '))
    .find((word) => nameKey(word) === nameKey(fileName))
  return [
    {
      name,
      aliases: [...aliases, ...(called ? [called] : [])],
      classes,
      player,
      level: Number.isInteger(level) && level >= 1 && level <= 20 ? level : null,
    },
  ]
}

function inTables(text: string): NotedCharacter[] {
  return (text.match(/(?:^\|.*\r?\n){3,}/gm) ?? []).flatMap((table) => {
    const [header = [], , ...rows] = table
      .trim()
      .split('\n')
      .map((row) =>
        row
          .replace(/\[\[[^\]|]*\|/g, '')
          .split('|')
          .map(plain),
      )
    const column = (pattern: RegExp): number => header.findIndex((title) => pattern.test(title))
    const [character, player] = [
      column(/^(?:character|pc)(?: name)?$/i),
      column(/^(?:player(?: name)?|played by)$/i),
    ]
    if (character < 0 || player < 0) return []
    const handles = header.flatMap((title, at) =>
      at === player || /handle|discord|user|(?:meet|zoom|speaker|display) ?(?:name|label)?$/i.test(title)
        ? at
        : [],
    )
    return rows.flatMap((row) => {
      const [name, ...aliases] = namesIn(row[character] ?? '')
      const classes = classesIn(row[column(/class/i)] ?? '')
      return name === undefined
        ? []
        : { name, aliases, classes, level: null, player: handles.map((at) => row[at]).join(', ') }
    })
  })
}

/** Two notes on one character share a name, or one has the other's first name alone. */
function withNamesakesJoined(found: NotedCharacter[]): NotedCharacter[] {
  const keysOf = ({ name, aliases }: NotedCharacter): string[] => [name, ...aliases].map(nameKey)
  const firstNamesOf = (character: NotedCharacter): string[] =>
    keysOf(character).map((key) => key.split(' ')[0] ?? key)
  const areOne = (a: NotedCharacter, b: NotedCharacter): boolean =>
    keysOf(a).some((key) => [...keysOf(b), ...firstNamesOf(b)].includes(key)) ||
    firstNamesOf(a).some((key) => keysOf(b).includes(key))
  const joined: NotedCharacter[] = []
  for (const each of found) {
    const known = joined.find((other) => areOne(each, other))
    if (!known) joined.push(each)
    else {
      known.aliases.push(each.name, ...each.aliases)
      known.player += `, ${each.player}`
      known.level ??= each.level
      if (known.classes.length === 0) known.classes = each.classes
    }
  }
  return joined.map((each) => {
    // The shortest way to say the same name leaves off a rank, such as "Retired Captain".
    const name =
      [each.name, ...each.aliases].find((other) => other.includes(' ') && each.name.endsWith(` ${other}`)) ??
      each.name
    return { ...each, name, aliases: uniq(each.aliases).filter((alias) => alias !== name) }
  })
}
