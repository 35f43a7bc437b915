import { partition, uniq } from 'es-toolkit'
import type { Seat } from '../../../shared/contracts/setup'
import { spellingLikeness } from '../../../shared/text/likeness'
import { nameKey } from '../../../shared/text/names'
import { wordsIn } from '../../../shared/text/words'
import type { NotedCharacter } from './character-notes'

const LIKENESS_OF_A_SLIP = 0.65

/** "Ilse (Zoe (guest))" gives "ilse", "zoe" and "guest". */
const partsOf = (label: string): string[] =>
  label
    .split(/[()[\]]| as /)
    .map(nameKey)
    .filter(Boolean)

const characterOf = ({ roles: [only, another] }: Seat): string | null =>
  !another && only?.role?.kind === 'character' ? only.role.name : null

/**
 * Labels that were typed by hand vary: "Ilse (Zoe)", "ISLE (ZOE)", "Ilse (Zo (guest))". One that tells nothing
 * sure takes the role of a label that names the same character, or nearly that character and the same player.
 */
export function withVariantsJoined(
  seats: Seat[],
  characters: NotedCharacter[],
  isSettled: (label: string) => boolean,
): Seat[] {
  const isSure = (seat: Seat): boolean =>
    seat.labels.some(isSettled) || characters.some(({ name }) => name === characterOf(seat))
  function isVariant(seat: Seat, of: Seat): boolean {
    const name = nameKey(characterOf(of) ?? '')
    const [own, theirs] = [seat.labels.flatMap(partsOf), of.labels.flatMap(partsOf)]
    const called = theirs.find((part) => `${name} `.startsWith(`${part} `))
    if (called === undefined) return false
    if (characterOf(seat) === null && own.includes(called)) return true
    // A slip is the rarer spelling. A player's next character may have a like name too, but stays for longer.
    return (
      seat.sessions === 1 &&
      (isSure(of) || of.sessions > 1) &&
      own.some((part) => part !== called && theirs.includes(part)) &&
      own.some((part) => !theirs.includes(part) && spellingLikeness(part, called) >= LIKENESS_OF_A_SLIP)
    )
  }
  return seats.map((seat) => {
    const isOpen = seat.roles.every(({ role }) => role === null) || characterOf(seat) !== null
    if (!isOpen || isSure(seat)) return seat
    const alike = seats.filter((other) => other !== seat && isVariant(seat, other))
    const [first] = alike
    return first && uniq(alike.map(characterOf)).length === 1
      ? { ...seat, roles: first.roles, reason: first.reason }
      : seat
  })
}

/** Groups seats whose labels have a word in common, directly or through another. */
export function bySharedWords(seats: Seat[]): Seat[][] {
  const wordsOf = ({ labels }: Seat): string[] => labels.flatMap((label) => wordsIn(label))
  return seats.reduce<Seat[][]>((groups, seat) => {
    const own = new Set(wordsOf(seat))
    const [near, far] = partition(groups, (group) => group.flatMap(wordsOf).some((word) => own.has(word)))
    return [...far, [...near.flat(), seat]]
  }, [])
}
