import type { Findings } from '../../src/main/modules/dnd/extract/rules/decide'
import type { EffectiveCatalog } from '../../src/main/modules/dnd/catalog'
import { lookUpParty } from '../../src/shared/contracts/party'
import type { LineLabel, Session } from './corpus'

const LIKELY = 0.3

/**
 * Labels by line for an episode that has only its log: each logged cast goes to the likeliest mention of its
 * spell that is left. Logs leave out creatures, so a likely cast of anyone else is doubtful.
 */
export function labelsFromLog(
  { log = [], party }: Session,
  { casts, suggestions }: Findings,
  catalog: EffectiveCatalog,
): LineLabel[] {
  const open = log.map(({ spell }) => catalog.lookup(spell))
  const { characterNamed } = lookUpParty(party)
  return [...casts, ...suggestions]
    .sort((a, b) => (b.item.confidence ?? 0) - (a.item.confidence ?? 0))
    .flatMap(({ unitId, item: { spell, caster, confidence } }): LineLabel[] => {
      const isCharacter = characterNamed(caster ?? '') !== null
      const isLogged = isCharacter && open.includes(spell)
      if (spell === null || (!isLogged && (isCharacter || (confidence ?? 0) < LIKELY))) return []
      if (isLogged) open.splice(open.indexOf(spell), 1)
      return [{ line: unitId, lines: [unitId, unitId + 2], spell, how: 'named', doubtful: !isLogged }]
    })
}
