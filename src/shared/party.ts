import * as z from 'zod'
import { nameKey } from './names'

// Diarisers label speakers 0, 1, 2, which YAML reads as numbers.
const label = z.union([z.string().trim().min(1), z.number().transform(String)], {
  error: 'expected a name',
})
const labels = z
  .union([z.array(label), label.transform((only) => [only])], { error: 'expected a list of names' })
  .nullish()
  .transform((given) => given ?? [])

export const partySchema = z.strictObject({
  version: z.literal(1).optional(),
  game_masters: labels,
  characters: z
    .array(z.strictObject({ name: label, speakers: labels, aliases: labels, classes: labels }))
    .nullish()
    .transform((given) => given ?? []),
  creatures: z
    .array(z.strictObject({ name: label, aliases: labels }))
    .nullish()
    .transform((given) => given ?? []),
})
export type Party = z.output<typeof partySchema>
export type Character = Party['characters'][number]

export const emptyParty: Party = { game_masters: [], characters: [], creatures: [] }

export interface PartyLookup {
  isGameMaster(speaker: string): boolean
  /** Null for a speaker who plays nobody, or more than one character. */
  playedBy(speaker: string): Character | null
  characterNamed(name: string): Character | null
  creatureNamed(name: string): string | null
}

const GAME_MASTER_LABEL = /(^|[^\p{L}])(gm|dm|game ?master|dungeon ?master)($|[^\p{L}])/iu

export function lookUpParty(party: Party): PartyLookup {
  const gameMasters = new Set(party.game_masters.map(nameKey))
  const bySpeaker = new Map<string, Character | null>()
  for (const character of party.characters) {
    for (const key of new Set(character.speakers.map(nameKey))) {
      bySpeaker.set(key, bySpeaker.has(key) ? null : character)
    }
  }
  const characters = byNameOrAlias(party.characters)
  const creatures = byNameOrAlias(party.creatures)
  return {
    isGameMaster(speaker) {
      const key = nameKey(speaker)
      return gameMasters.has(key) || (!bySpeaker.has(key) && GAME_MASTER_LABEL.test(speaker))
    },
    playedBy(speaker) {
      const key = nameKey(speaker)
      // Virtual tabletops label a message with the character's own name.
      return (bySpeaker.has(key) ? bySpeaker.get(key) : characters.get(key)) ?? null
    },
    characterNamed: (name) => characters.get(nameKey(name)) ?? null,
    creatureNamed: (name) => creatures.get(nameKey(name))?.name ?? null,
  }
}

function byNameOrAlias<T extends { name: string; aliases: string[] }>(members: T[]): Map<string, T> {
  return new Map([
    ...members.flatMap((member) => member.aliases.map((alias): [string, T] => [nameKey(alias), member])),
    ...members.map((member): [string, T] => [nameKey(member.name), member]),
  ])
}
