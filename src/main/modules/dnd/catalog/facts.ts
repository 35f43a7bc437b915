import * as z from 'zod'
import { nameKey } from '../../../../shared/text/names'
import data from './facts.data.json'

/** An edition of the rules. */
export type Rules = '2014' | '2024'

/** A lane's `rules` option. YAML reads a bare year as a number. */
export const rulesOption: z.ZodType<Rules> = z
  .literal([2014, 2024, '2014', '2024'], 'must be 2014 or 2024')
  .transform((year) => String(year) as Rules)

interface PublishedFacts {
  /** 0 for a cantrip. */
  readonly level: number
  readonly school: string
  readonly classes: readonly string[]
  readonly time: 'action' | 'bonus' | 'reaction' | 'longer'
  readonly lasts: 'instant' | 'round' | 'minutes' | 'hours' | 'longer'
  readonly concentration: boolean
  readonly ritual: boolean
  /** An attack roll, a roll for healing, or the ability of the saving throw. */
  readonly roll: 'none' | 'attack' | 'heal' | 'str' | 'dex' | 'con' | 'int' | 'wis' | 'cha'
  readonly damage: readonly string[]
}

/** A published spell has every fact, and homebrew only those that its table has given. */
export type SpellFacts = Partial<PublishedFacts>

type Editions = { name: string } & Partial<Record<Rules, PublishedFacts>>

/** Looks up a published spell's facts. A spell that only one edition has keeps that edition's under both. */
export function factsLookup(): (name: string, rules: Rules) => SpellFacts | null {
  const byKey = new Map((data as Editions[]).map((spell) => [nameKey(spell.name), spell]))
  return (name, rules) => {
    const editions = byKey.get(nameKey(name))
    const facts = editions?.[rules] ?? editions?.['2014'] ?? editions?.['2024']
    return facts ? { ...facts, classes: [...facts.classes], damage: [...facts.damage] } : null
  }
}

/** Divine Smite is a spell under the 2024 rules alone. */
export function isClassFeature(spell: string, rules: Rules): boolean {
  return rules === '2014' && spell === 'Divine Smite'
}
