import { maxBy, partition, sumBy, uniq, upperFirst } from 'es-toolkit'
import type { SessionLink } from '../../../shared/contracts/archive'
import type { Role } from '../../../shared/contracts/campaign'
import type { EveningRole, Seat } from '../../../shared/contracts/setup'
import { groupBy } from '../../../shared/group-by'
import { spellingLikeness } from '../../../shared/text/likeness'
import { counted, nameKey } from '../../../shared/text/names'
import { isNumberedLabel, namesInLabel } from '../../../shared/text/speakers'
import { wordsIn } from '../../../shared/text/words'
import type { NotedCharacter } from './character-notes'
import { bySharedWords, withVariantsJoined } from './label-variants'
import type { Habits } from './table-habits'

export interface HeardSession extends Habits {
  link: SessionLink
  /** The role that a label has in this session already, by the party or by the session's own word. */
  roleOf(label: string): Role | null
  /** The same, by the party alone. */
  usualRoleOf(label: string): Role | null
  /** The same, by the session's own word alone. */
  ownRoleOf(label: string): Role | null
  /** What was cast under a label, by which the user may know who it is. */
  spellsOf(label: string): string[]
  /** Whether the user, and not a guess from the label, gave it that role. */
  isSettled(label: string): boolean
}

const GAME_MASTER: Role = { kind: 'game_master' }
const STANDING_DOWN = 'Someone else ran this evening. If left, they stay a game master.'
const LIKENESS_OF_A_MISHEARING = 0.7
const FEWEST_ANSWERS = 4
const SPELLS_AS_A_HINT = 3
const LEAD = 1.5
const SHARE_OF_SESSIONS = 0.5
/** How many more answers a change of character has to explain than staying with the old one would. */
const COST_OF_A_CHANGE = 6

const asCharacter = (name: string): Role => ({ kind: 'character', name })
const keyOfRole = (role: Role | null): string => JSON.stringify(role)

/** Who sits at the table and whom they play, from their labels, the owner's notes and who answers to which name. */
export function guessSeats(
  sessions: HeardSession[],
  characters: NotedCharacter[],
  isKnownName: (word: string) => boolean,
): { seats: Seat[]; evenings: EveningRole[] } {
  const labels = uniq(sessions.flatMap(({ speakers }) => [...speakers.keys()])).filter(
    (label) => !isNumberedLabel(label),
  )
  const sessionsOf = (label: string): HeardSession[] => sessions.filter(({ speakers }) => speakers.has(label))
  const wordsOfPeople = new Set(labels.flatMap((label) => wordsIn(namesInLabel(label)?.player ?? label)))
  const calledBy = (character: NotedCharacter): string[] =>
    [character.name, ...character.aliases].flatMap((name) => [
      wordsIn(name).join(' '),
      wordsIn(name)[0] ?? '',
    ])
  const characterCalled = (words: string): string | undefined => {
    const [only, another] = characters.filter((character) =>
      calledBy(character).includes(wordsIn(words).join(' ')),
    )
    return another ? undefined : only?.name
  }
  function misheardFor(word: string): string | undefined {
    const alike = characters.flatMap((character) =>
      calledBy(character).map((name) => ({ character, likeness: spellingLikeness(name, word) })),
    )
    return maxBy(
      alike.filter(({ likeness }) => likeness >= LIKENESS_OF_A_MISHEARING),
      ({ likeness }) => likeness,
    )?.character.name
  }
  // A name that no note has is a character's only if it isn't a speaker's own, or the start of one.
  const personNamed = (word: string): string | undefined =>
    characterCalled(word) ??
    misheardFor(word) ??
    (characters.length > 1 || [...wordsOfPeople].some((own) => own.startsWith(word))
      ? undefined
      : upperFirst(word))
  const answersTo = (name: string, among: HeardSession[], label: string): number =>
    sumBy(among, ({ answers }) =>
      sumBy(wordsFor.get(name) ?? [], (word) => answers.get(word)?.get(label) ?? 0),
    )
  const wordsFor = groupBy(
    uniq(sessions.flatMap(({ answers }) => [...answers.keys()])),
    (word) => personNamed(word) ?? '',
  )
  const names = [...wordsFor.keys()].filter(Boolean)
  /** The names to which this label answers far more than any other. One that no note has must also keep coming up, as a passing creature's doesn't. */
  function namesAnsweredBy(label: string, among: HeardSession[]): string[] {
    const others = uniq(among.flatMap(({ speakers }) => [...speakers.keys()])).filter(
      (other) => other !== label,
    )
    const recurs = (name: string): boolean =>
      characters.some((character) => character.name === name) ||
      (answersTo(name, among, label) >= (among.length < 3 ? 2 : 1.5) * FEWEST_ANSWERS &&
        among.filter((session) => answersTo(name, [session], label) > 0).length >=
          SHARE_OF_SESSIONS * among.length)
    return names
      .map((name) => ({ name, own: answersTo(name, among, label) }))
      .filter(
        ({ name, own }) =>
          own >= FEWEST_ANSWERS &&
          recurs(name) &&
          others.every((other) => own >= LEAD * answersTo(name, among, other)),
      )
      .sort((a, b) => b.own - a.own)
      .map(({ name }) => name)
      .slice(0, characters.length > 1 ? undefined : 1)
  }

  function seatOf(label: string): Seat {
    const own = sessionsOf(label)
    const seat = { labels: [label], sessions: own.length }
    const always = (role: Role | null, reason: string | null): Seat => ({
      ...seat,
      roles: [{ role, from: null }],
      reason,
    })
    if (own.some((session) => session.isSettled(label)))
      return { ...seat, roles: stretchesOf(own, (session) => session.usualRoleOf(label)), reason: null }
    const hosted = own.filter(({ host }) => host === label).length
    const inLabel = label
      .split(/[()[\]]| as /)
      .map(characterCalled)
      .find(Boolean)
    if (inLabel) return always(asCharacter(inLabel), 'Named in the label.')
    if (2 * hosted > own.length)
      return always(GAME_MASTER, `Calls for the rolls in ${counted(hosted, 'session')}.`)
    const known = own[0]?.usualRoleOf(label)
    if (known) return always(known, 'Named in the label.')
    const played = own.filter(({ host }) => host !== label)
    const noted = characters.filter(({ player }) => isPlayer(label, player)).map(({ name }) => name)
    const isUnclaimed = (name: string): boolean =>
      !characters.some(
        (character) => character.name === name && labels.some((other) => isPlayer(other, character.player)),
      )
    const candidates = [...noted, ...namesAnsweredBy(label, played).filter(isUnclaimed)]
    const answersToLabel = sumBy(played, ({ answers }) => answers.get(nameKey(label))?.get(label) ?? 0)
    if (candidates.length === 0 && answersToLabel >= FEWEST_ANSWERS && !isKnownName(nameKey(label)))
      return always(asCharacter(upperFirst(nameKey(label))), 'Goes by this name at the table.')
    if (candidates.length === 0) return always(null, null)
    const path = likeliestPath(played, candidates, (name, session) => answersTo(name, [session], label))
    const answered = sumBy(uniq(path), (name) => answersTo(name, played, label))
    const reason = [
      noted.length > 0 && 'Your notes say so.',
      answered > 0 && `Answers to the name ${counted(answered, 'time')}.`,
    ]
    return {
      ...seat,
      roles: stretchesOf(played, (_, i) => asCharacter(path[i] ?? '')),
      reason: reason.filter(Boolean).join(' '),
    }
  }

  const single = withVariantsJoined(labels.map(seatOf), characters, (label) =>
    sessionsOf(label).some((session) => session.isSettled(label)),
  )
  const usualRoleOf = (label: string): Role | null =>
    single.find((seat) => seat.labels[0] === label)?.roles[0]?.role ?? null
  function eveningsOf(session: HeardSession): EveningRole[] {
    const { link, host, speakers } = session
    const isGuestHost =
      host !== null &&
      !isNumberedLabel(host) &&
      usualRoleOf(host)?.kind !== 'game_master' &&
      session.usualRoleOf(host)?.kind !== 'game_master' &&
      session.ownRoleOf(host)?.kind !== 'character'
    return [...speakers.keys()].flatMap((label) => {
      const own = session.ownRoleOf(label)
      if (own) return { session: link, label, role: own, reason: null }
      const isOpen = isNumberedLabel(label) && session.roleOf(label) === null
      if (label === host && (isOpen || isGuestHost))
        return { session: link, label, role: GAME_MASTER, reason: 'Calls for the rolls this evening.' }
      const isStandingDown = isGuestHost && usualRoleOf(label)?.kind === 'game_master'
      if (!isOpen && !isStandingDown) return []
      const byInitial = characters.filter(({ name }) => label.length === 1 && name.startsWith(label))
      const [name] = [
        ...namesAnsweredBy(label, [session]),
        ...(byInitial.length === 1 ? byInitial.map((each) => each.name) : []),
      ]
      if (name === undefined && isStandingDown)
        return { session: link, label, role: null, reason: STANDING_DOWN }
      if (name === undefined) {
        const spells = session.spellsOf(label)
        const reason = `Couldn’t tell. Casts ${spells.slice(0, SPELLS_AS_A_HINT).join(', ')}.`
        return spells.length > 0 ? { session: link, label, role: null, reason } : []
      }
      return { session: link, label, role: asCharacter(name), reason: 'Goes by the name this evening.' }
    })
  }

  // Labels that share a word and come to the same role are one person, as "ILSE" and "Ilse (Zoe)" are.
  const alike = groupBy(single, ({ roles, labels: [label = ''] }) =>
    roles.length === 1 && roles[0]?.role ? keyOfRole(roles[0].role) : nameKey(label),
  )
  const seats = [...alike.values()].flatMap(bySharedWords).flatMap((group) => {
    const lead = maxBy(group, (seat) => seat.sessions)
    const all = group.flatMap((seat) => seat.labels)
    const reason = lead?.reason ?? group.find((seat) => seat.reason)?.reason ?? null
    return lead ? { ...lead, labels: all, reason, sessions: uniq(all.flatMap(sessionsOf)).length } : []
  })
  const [asked, settled] = partition(sessions.flatMap(eveningsOf), ({ reason }) => reason !== null)
  return { seats: seats.sort((a, b) => b.sessions - a.sessions), evenings: [...asked, ...settled] }
}

/** Whether a note's word on the player is this label: all of it, or its first name where the note has no other. */
function isPlayer(label: string, player: string): boolean {
  const own = wordsIn(label)
  return player
    .split(/[,()/]/)
    .map(wordsIn)
    .some(
      (words) => words.length > 0 && words.length <= own.length && words.every((word, i) => word === own[i]),
    )
}

function stretchesOf(
  sessions: HeardSession[],
  roleIn: (session: HeardSession, index: number) => Role | null,
): Seat['roles'] {
  const roles = sessions.map(roleIn)
  return sessions.flatMap(({ link }, i) =>
    i > 0 && keyOfRole(roles[i] ?? null) === keyOfRole(roles[i - 1] ?? null)
      ? []
      : { role: roles[i] ?? null, from: i === 0 ? null : link.id },
  )
}

/** The Viterbi path: a character for each session, which explains most answers with few changes. */
function likeliestPath(
  sessions: HeardSession[],
  names: string[],
  answers: (name: string, session: HeardSession) => number,
): string[] {
  let paths = names.map((name) => ({ name, score: 0, path: new Array<string>() }))
  for (const session of sessions) {
    const best = maxBy(paths, ({ score }) => score)
    paths = paths.map((own) => {
      const from =
        best && best.score - COST_OF_A_CHANGE > own.score
          ? { ...best, score: best.score - COST_OF_A_CHANGE }
          : own
      return {
        name: own.name,
        score: from.score + answers(own.name, session),
        path: [...from.path, own.name],
      }
    })
  }
  return maxBy(paths, ({ score }) => score)?.path ?? []
}
