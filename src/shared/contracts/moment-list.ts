import * as z from 'zod'
import { nameKey } from '../text/names'
import { unitRangeSchema } from './source'

export const MOMENT_LIST_VERSION = 'notarius.dnd.moment-list.v1'
/** The key of the module that has a model propose moments. */
export const MOMENT_EXTRACTOR = 'dnd/moments'

export const MOMENT_KINDS = ['person', 'place', 'loot', 'quest', 'quote', 'note'] as const
export type MomentKind = (typeof MOMENT_KINDS)[number]

export const LONGEST_MOMENT_NAME = 200
export const LONGEST_MOMENT_TEXT = 10_000

/** Something worth keeping that isn't a cast, with the lines that prove it. */
export const momentSchema = z.object({
  kind: z.enum(MOMENT_KINDS),
  /** Who or what it is about. For a quote, who said it. */
  name: z.string().max(LONGEST_MOMENT_NAME),
  text: z.string().max(LONGEST_MOMENT_TEXT),
  source_refs: z.array(unitRangeSchema).min(1),
})
export type Moment = z.infer<typeof momentSchema>

export const momentListSchema = z.object({
  schema_version: z.literal(MOMENT_LIST_VERSION),
  moments: z.array(momentSchema),
})
export type MomentList = z.infer<typeof momentListSchema>

/** The field that it lacks. A quote or a note can do without a name, and the others without a text. */
export function missingField({ kind, name, text }: Omit<Moment, 'source_refs'>): 'name' | 'text' | null {
  if (name.trim() !== '' && kind !== 'quote') return null
  if (kind !== 'quote' && kind !== 'note') return 'name'
  return text.trim() === '' ? 'text' : null
}

/** "The silver key" and "a Silver Key" are one name. */
export function momentNameKey(name: string): string {
  return nameKey(name).replace(/^(the|an?) /, '')
}
