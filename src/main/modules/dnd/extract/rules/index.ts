import { lookUpParty } from '../../../../../shared/party'
import { SPELL_LIST_VERSION, type SpellCast, type Suggestion } from '../../../../../shared/spell-list'
import type { ExtractorModule } from '../../../../engine/contracts/modules'
import { catalogIdentity, effectiveCatalog, spellCatalogSlot } from '../../catalog'
import { boundParty, partySlot } from '../../party'

const DECLARATION = /\bcast(s?) ((?:[\p{L}'’/-]+ ?){1,6})/giu

export const rulesExtractor: ExtractorModule = {
  key: 'dnd/spells/rules',
  artifact: 'dnd/spell-list',
  slots: { party: partySlot, spell_catalog: spellCatalogSlot },
  async build({ references }) {
    const catalog = effectiveCatalog(references)
    const party = lookUpParty(await boundParty(references))
    return {
      metadata: { ...catalogIdentity(catalog), rules_version: 0 },
      extract({ chunk }) {
        const casts: SpellCast[] = []
        const suggestions: Suggestion[] = []
        for (const { id, speaker, text } of chunk.units) {
          for (const [, narrated, following = ''] of text.matchAll(DECLARATION)) {
            const words = following.trim().split(' ')
            const spell = words
              .map((_, n) => catalog.lookup(words.slice(0, n + 1).join(' ')))
              .findLast(Boolean)
            const caster = narrated || speaker === null ? null : (party.playedBy(speaker)?.name ?? speaker)
            const found = {
              caster,
              speaker,
              caster_from: caster === null ? null : ('speaker' as const),
              level: null,
              confidence: null,
              why: 'Declared with "cast".',
              source_refs: [{ start_unit_id: id, end_unit_id: id }],
            }
            if (spell) casts.push({ ...found, spell, effect: null })
            else suggestions.push({ ...found, spell: null, heard: words.slice(0, 2).join(' ') })
          }
        }
        const artifact = { schema_version: SPELL_LIST_VERSION, spell_casts: casts }
        return { kind: 'candidate', artifact, suggestions }
      },
    }
  },
}
