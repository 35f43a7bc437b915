import type { PromptPart } from '../../../../../shared/contracts/model'
import type { Party } from '../../../../../shared/contracts/party'
import { digestOfValue } from '../../../../encoding/digest'
import type { ModelRequest } from '../../../../engine/contracts/model'
import catalogHeading from './catalog.txt?raw'
import instructions from './instructions.txt?raw'
import partyHeading from './party.txt?raw'
import { closedObject, sourceRefsProperty } from './closed-object'
import { oneLine, TRANSCRIPT_HEADING } from './transcript-part'

/** The spell isn't an enum, because a model would then report an unknown spell as one from the catalog. */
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
        source_refs: sourceRefsProperty,
      }),
    },
  }),
}

export function promptHash(): string {
  return digestOfValue([instructions, catalogHeading, partyHeading, TRANSCRIPT_HEADING])
}

/** What every request of a run begins with, byte for byte, so that a server can cache it. */
export function fixedParts(spellNames: string, party: Party): PromptPart[] {
  return [
    { label: 'Instructions', role: 'system', text: instructions },
    { label: 'Spell names', role: 'system', text: `${catalogHeading}${spellNames}\n` },
    ...partyParts(party),
  ]
}

/** None for an empty party. */
export function partyParts(party: Party): PromptPart[] {
  const members = partyLines(party).map((line) => `${oneLine(line)}\n`)
  return members.length > 0 ? [{ label: 'Party', role: 'system', text: partyHeading + members.join('') }] : []
}

/** Classes are left out: every request would pay for them, and they invite guessing the caster. */
function partyLines({ game_masters, characters, creatures }: Party): string[] {
  const line = (who: string, { name, aliases }: Party['creatures'][number]): string =>
    `${who}: ${name}${aliases.length > 0 ? ` (alias ${aliases.join(', ')})` : ''}`
  return [
    ...game_masters.map((speaker) => `${speaker}: game master`),
    ...characters.map((character) => line(character.speakers.join(', ') || character.name, character)),
    ...creatures.map((creature) => line('narrated', creature)),
  ]
}
