import type { Spellbook } from '../../../shared/contracts/archive'
import { isDecided } from '../../../shared/wording/cast-words'
import type { CampaignFolder } from '../../campaign/folder'
import { ledgerOf } from '../../ledger'
import { linkTo } from '../../ledger/evidence'

/** One for each character, and for each player whose character isn't known. */
export async function spellbooks(campaign: CampaignFolder): Promise<Spellbook[]> {
  const books = new Map<string, Map<string, Spellbook['spells'][number]>>()
  const record = (await ledgerOf(campaign)).casts
  for (const { session, cast } of record) {
    const { name, kind } = cast.caster
    if (name === null || kind === 'creature') continue
    const book = books.get(name) ?? new Map<string, Spellbook['spells'][number]>()
    const use = { session: linkTo(session), cast_id: cast.id }
    const known = book.get(cast.spell) ?? {
      spell: cast.spell,
      spell_level: cast.spell_level,
      school: cast.school,
      count: 0,
      unreviewed: 0,
      first: use,
    }
    books.set(
      name,
      book.set(cast.spell, {
        ...known,
        count: known.count + 1,
        unreviewed: known.unreviewed + Number(!isDecided(cast)),
        last: use,
      }),
    )
  }
  const unlevelled = 10
  return [...books]
    .map(([caster, spells]) => ({
      caster,
      reviewed: record.filter(({ cast }) => cast.caster.name === caster && isDecided(cast)).length,
      spells: [...spells.values()].sort(
        (a, b) =>
          (a.spell_level ?? unlevelled) - (b.spell_level ?? unlevelled) || a.spell.localeCompare(b.spell),
      ),
    }))
    .sort((a, b) => b.spells.length - a.spells.length || a.caster.localeCompare(b.caster))
}
