import type { Sense } from '../../shared/contracts/glossary'

// One sense each and nothing to avoid: how a table talks about the rules is never a conflict.
const definitions = {
  'armor class': 'The number that an attack roll must reach to hit.',
  cantrip: 'A spell that can be cast at will, without a spell slot.',
  concentration: 'The attention that keeps a lasting spell going. A caster holds one such spell at a time.',
  'hit point': 'A measure of how much harm a creature can take before it falls.',
  initiative: 'The roll that sets the order of turns in a fight.',
  'saving throw': 'A roll to resist a spell, trap or other danger.',
  'spell slot': 'What a caster spends to cast a spell of first level or higher.',
}

export const coreSenses: readonly Sense[] = Object.entries(definitions).map(([surface, definition]) => ({
  surface,
  kind: 'other',
  aliases: [],
  note: '',
  definition,
  status: 'active',
  confidence: 1,
  scope: 'core',
  critical: false,
  avoid: [],
}))
