import * as z from 'zod'
import { groupBy } from '../group-by'
import { nameKey } from '../text/names'
import { type PlayPoint, playPointSchema, type Timeline } from './play-order'

// Diarisers label speakers 0, 1, 2, which YAML reads as numbers.
const label = z.union([z.string().trim().min(1), z.number().transform(String)], {
  error: 'expected a name',
})
const labels = z
  .union([z.array(label), label.transform((only) => [only])], { error: 'expected a list of names' })
  .nullish()
  .transform((given) => given ?? [])

/** Version 2 has `former_names` and `earlier_roles`, and version 3 `merged` and a character's `level`, `spells` and `never`. A file has the lowest that it needs. */
export const PARTY_VERSION = 3

/** A change of character: before this point, the speaker had another role than `speakers` gives. */
const earlierRoleSchema = z.strictObject({
  speaker: label,
  /** Null is the game master. */
  played: label.nullable(),
  before: playPointSchema,
})
export type EarlierRole = z.output<typeof earlierRoleSchema>

const memberNames = { name: label, aliases: labels, former_names: labels.optional() }

/** Someone who was merged into a member, as they were, so that the two can be taken apart again. */
const mergedSchema = z.strictObject({
  ...memberNames,
  into: label,
  was: z.enum(['character', 'creature']),
  speakers: labels,
  classes: labels,
})

export const partySchema = z.strictObject({
  version: z.literal([1, 2, PARTY_VERSION]).optional(),
  game_masters: labels,
  characters: z
    .array(
      z.strictObject({
        name: label,
        speakers: labels,
        aliases: labels,
        classes: labels,
        level: z.int().min(1).max(20).optional(),
        /** Spells that they are known to have, and never to have. */
        spells: labels.optional(),
        never: labels.optional(),
        former_names: labels.optional(),
      }),
    )
    .nullish()
    .transform((given) => given ?? []),
  creatures: z
    .array(z.strictObject(memberNames))
    .nullish()
    .transform((given) => given ?? []),
  earlier_roles: z.array(earlierRoleSchema).nullish(),
  merged: z.array(mergedSchema).nullish(),
})
export type Party = z.output<typeof partySchema>
export type Character = Party['characters'][number]

export const emptyParty: Party = { game_masters: [], characters: [], creatures: [] }

export interface PartyLookup {
  isGameMaster(speaker: string): boolean
  /** Null for a speaker who plays nobody, or more than one character. */
  playedBy(speaker: string): Character | null
  characterNamed(name: string): Character | null
  /** Also by a first name that only one character has. */
  characterCalled(name: string): Character | null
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
  const byFirstName = groupBy(party.characters, ({ name }) => firstNameOf(name))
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
    characterCalled(name) {
      const key = nameKey(name)
      const [only, another] = creatures.has(key) ? [] : (byFirstName.get(key) ?? [])
      return characters.get(key) ?? (another ? null : only) ?? null
    },
    creatureNamed: (name) => creatures.get(nameKey(name))?.name ?? null,
  }
}

const TITLE = /^(?:the|sir|ser|dame|lord|lady|captain|doctor|dr\.?|mrs?\.?|father|mother|brother|sister|old) /

function firstNameOf(name: string): string {
  return nameKey(name).replace(TITLE, '').split(' ')[0] ?? ''
}

function byNameOrAlias<T extends Party['creatures'][number]>(members: T[]): Map<string, T> {
  return new Map([
    ...members.flatMap((member) =>
      (member.former_names ?? []).map((name): [string, T] => [nameKey(name), member]),
    ),
    ...members.flatMap((member) => member.aliases.map((alias): [string, T] => [nameKey(alias), member])),
    ...members.map((member): [string, T] => [nameKey(member.name), member]),
  ])
}

/** A speaker's changes of character, oldest first. */
export function earlierRolesOf(
  { earlier_roles }: Party,
  speaker: string,
  { isBefore }: Timeline,
): EarlierRole[] {
  return (earlier_roles ?? [])
    .filter((role) => nameKey(role.speaker) === nameKey(speaker))
    .sort((a, b) => Number(isBefore(b.before, a.before)) - Number(isBefore(a.before, b.before)))
}

/** Who played whom at this point of the campaign. It is the party itself where nothing was different. */
export function partyAt(party: Party, point: PlayPoint, timeline: Timeline): Party {
  const then = [...new Set(party.earlier_roles?.map(({ speaker }) => nameKey(speaker)))].flatMap(
    (speaker) =>
      earlierRolesOf(party, speaker, timeline).find(({ before }) => timeline.isBefore(point, before)) ?? [],
  )
  if (then.length === 0) return party
  const named = byNameOrAlias(party.characters)
  const speakersOf = (character: Character | null, today: string[]): string[] => [
    ...today.filter((label) => !then.some(({ speaker }) => nameKey(speaker) === nameKey(label))),
    ...then
      .filter(({ played }) => (played === null ? null : named.get(nameKey(played))) === character)
      .map(({ speaker }) => speaker),
  ]
  return {
    ...party,
    game_masters: speakersOf(null, party.game_masters),
    characters: party.characters.map((character) => ({
      ...character,
      speakers: speakersOf(character, character.speakers),
    })),
    earlier_roles: [],
  }
}
