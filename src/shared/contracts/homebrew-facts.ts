import * as z from 'zod'

const HOMEBREW_FACTS_VERSION = 'notarius.spell-facts.v1'

export const SPELL_SCHOOLS = [
  'abjuration',
  'conjuration',
  'divination',
  'enchantment',
  'evocation',
  'illusion',
  'necromancy',
  'transmutation',
] as const

export const CASTING_TIMES = ['action', 'bonus', 'reaction', 'longer'] as const

/** What a table says of its own spell. A fact that is left out is unknown. */
export const homebrewFactsSchema = z.strictObject({
  /** 0 for a cantrip. */
  level: z.int().min(0).max(9).optional(),
  /** Any word, because tables invent schools too. */
  school: z.string().trim().toLowerCase().min(1).max(40).optional(),
  time: z.enum(CASTING_TIMES).optional(),
  concentration: z.boolean().optional(),
})
export type HomebrewFacts = z.infer<typeof homebrewFactsSchema>

export const factsFileSchema = z.strictObject({
  schema_version: z.literal(HOMEBREW_FACTS_VERSION),
  spells: z.array(z.strictObject({ name: z.string().trim().min(1), ...homebrewFactsSchema.shape })),
})
export type FactsFile = z.infer<typeof factsFileSchema>
export type NamedFacts = FactsFile['spells'][number]

/** Without the facts that are unknown. Undefined if that leaves none. */
export function statedFacts(facts: HomebrewFacts): HomebrewFacts | undefined {
  const stated = Object.entries<unknown>(facts).filter(([, value]) => value !== undefined)
  return stated.length > 0 ? Object.fromEntries(stated) : undefined
}

export function factsFileOf(spells: NamedFacts[]): FactsFile {
  return { schema_version: HOMEBREW_FACTS_VERSION, spells }
}
