import * as z from 'zod'
import { sessionLinkSchema } from './archive'
import { editions, roleSchema, sessionIdSchema } from './campaign'
import { senseSchema } from './glossary'

export const CLASSES = [
  'artificer',
  'barbarian',
  'bard',
  'cleric',
  'druid',
  'fighter',
  'monk',
  'paladin',
  'ranger',
  'rogue',
  'sorcerer',
  'warlock',
  'wizard',
] as const

/** Why it was guessed. Null for what the campaign already says, and for what couldn't be told. */
const reason = z.string().nullable()

/** One person at the table, under all of their labels. */
const seatSchema = z.object({
  labels: z.array(z.string()),
  sessions: z.int(),
  /** In the order of play. The first has no `from`. */
  roles: z.array(z.object({ role: roleSchema.nullable(), from: sessionIdSchema.nullable() })),
  reason,
})
export type Seat = z.infer<typeof seatSchema>

/** A role that holds for one session: a guest game master's, or a numbered speaker's. */
const eveningRoleSchema = z.object({
  session: sessionLinkSchema,
  label: z.string(),
  role: roleSchema.nullable(),
  reason,
})
export type EveningRole = z.infer<typeof eveningRoleSchema>

export const sheetSchema = z.object({
  name: z.string().trim().min(1).max(200),
  aliases: z.array(z.string()),
  classes: z.array(z.string()),
  level: z.int().min(1).max(20).nullable(),
  /** Absent leaves them as they are. */
  spells: z.array(z.string()).optional(),
  never: z.array(z.string()).optional(),
})
export type CharacterSheet = z.infer<typeof sheetSchema>

/** Everything that makes a campaign's charts true, as it was guessed or as the user has corrected it. */
export const setupSchema = z.object({
  seats: z.array(seatSchema),
  evenings: z.array(eveningRoleSchema),
  characters: z.array(sheetSchema),
  rules: z.object({ edition: z.enum(editions).nullable(), from: sessionIdSchema.nullable(), reason }),
  /** The names in the vault that the glossary lacks. */
  terms: z.array(senseSchema),
  /** The name of the folder whose notes were read. */
  notes: z.string().nullable(),
})
export type Setup = z.infer<typeof setupSchema>
