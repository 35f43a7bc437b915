import * as z from 'zod'
import { nameKey } from '../../../../../shared/text/names'
import type { PartyLookup } from '../../../../../shared/contracts/party'
import { type Unit, unitRangeSchema } from '../../../../../shared/contracts/source'
import { SPELL_LIST_VERSION, type SpellCast } from '../../../../../shared/contracts/spell-list'

const replySchema = z.object({ spell_casts: z.array(z.unknown()) })
const itemSchema = z.record(z.string(), z.unknown())
const rangesSchema = z.array(unitRangeSchema)

/** Completes what it recognises and passes on the rest as it is, for the validators to reject. */
export function artifactOf(reply: unknown, units: readonly Unit[], party: PartyLookup): unknown {
  const items = replySchema.safeParse(reply).data?.spell_casts
  if (!items) return reply
  return { schema_version: SPELL_LIST_VERSION, spell_casts: items.map((item) => castOf(item, units, party)) }
}

function castOf(item: unknown, units: readonly Unit[], party: PartyLookup): unknown {
  const fields = itemSchema.safeParse(item).data
  if (!fields) return item
  const { spell, level = null, effect = null } = fields
  const caster = typeof fields.caster === 'string' && !fields.caster.trim() ? null : (fields.caster ?? null)
  const ranges = rangesSchema.safeParse(fields.source_refs).data
  const cited = units.filter(({ id }) =>
    ranges?.some((range) => range.start_unit_id <= id && id <= range.end_unit_id),
  )
  const declared = declaration(cited, units, textOf(caster), textOf(spell), party)
  return {
    caster,
    ...declared,
    spell,
    level,
    effect,
    confidence: null,
    source_refs: ranges ?? fields.source_refs,
  }
}

function declaration(
  cited: readonly Unit[],
  units: readonly Unit[],
  caster: string,
  spell: string,
  party: PartyLookup,
): Pick<SpellCast, 'speaker' | 'caster_from' | 'addressee' | 'caster_heard'> {
  const character = party.characterNamed(caster)
  const own = cited.find(
    ({ speaker }) =>
      speaker &&
      (nameKey(speaker) === nameKey(caster) || (character && party.playedBy(speaker) === character)),
  )
  if (own) return { speaker: own.speaker, caster_from: 'speaker' }
  const spellKey = nameKey(spell)
  const declaring = cited.find(({ text }) => nameKey(text).includes(spellKey)) ?? cited[0]
  const speaker = declaring?.speaker ?? null
  if (!caster) return { speaker, caster_from: null }
  // A model that knows no character gives the player's label, which stands for whoever that turns out to be.
  const addressee = character
    ? null
    : units.find((unit) => unit.speaker && nameKey(unit.speaker) === nameKey(caster))?.speaker
  return { speaker, caster_from: 'named', ...(addressee ? { addressee } : { caster_heard: caster.trim() }) }
}

function textOf(value: unknown): string {
  return typeof value === 'string' ? value : ''
}
