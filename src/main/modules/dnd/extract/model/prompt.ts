import type { PromptPart } from '../../../../../shared/model'
import type { Party } from '../../../../../shared/party'
import { digestOfValue } from '../../../../encoding/digest'
import type { ModelRequest } from '../../../../engine/contracts/model'
import catalogHeading from './catalog.txt?raw'
import instructions from './instructions.txt?raw'
import partyHeading from './party.txt?raw'
import { closedObject } from './closed-object'
import { oneLine, TRANSCRIPT_HEADING } from './transcript-part'

/** The names are no enum here: that would force a spell that the catalog lacks onto one that it has. */
export const replySchema: ModelRequest['schema'] = {
  name: 'dnd_spells_llm_v1',
  json: closedObject({
    spell_casts: {
      type: 'array',
      items: closedObject({
        caster: { type: ['string', 'null'] },
        spell: { type: 'string' },
        level: { type: ['integer', 'null'] },
        effect: { type: ['string', 'null'] },
        source_refs: {
          type: 'array',
          items: closedObject({ start_unit_id: { type: 'integer' }, end_unit_id: { type: 'integer' } }),
        },
      }),
    },
  }),
}

export function promptHash(): string {
  return digestOfValue([instructions, catalogHeading, partyHeading, TRANSCRIPT_HEADING])
}

/** What every request of a run begins with, byte for byte, so that a server can cache it. */
export function fixedParts(spellNames: string, party: Party): PromptPart[] {
  const members = partyLines(party).map((line) => `${oneLine(line)}\n`)
  const parts: PromptPart[] = [
    { label: 'Instructions', role: 'system', text: instructions },
    { label: 'Spell names', role: 'system', text: `${catalogHeading}${spellNames}\n` },
  ]
  if (members.length > 0)
    parts.push({ label: 'Party', role: 'system', text: partyHeading + members.join('') })
  return parts
}

function partyLines({ game_masters, characters, creatures }: Party): string[] {
  const listed = (lead: string, names: string[]): string => (names.length > 0 ? lead + names.join(', ') : '')
  return [
    listed('Game master: ', game_masters),
    ...characters.map(
      ({ name, aliases, classes, speakers }) =>
        name + listed(' or ', aliases) + listed('; ', classes) + listed('; played by ', speakers),
    ),
    ...creatures.map(({ name, aliases }) => `Creature: ${name}${listed(' or ', aliases)}`),
  ].filter(Boolean)
}
