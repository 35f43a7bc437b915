import { isRecorded, sessionLabel } from '../../../shared/wording/cast-words'
import type { DraftCheck } from '../../../shared/ipc/catalog-requests'
import type { CampaignFolder } from '../../campaign/folder'
import type { EffectiveCatalog } from '../../modules/dnd/catalog'
import { reviewCasts } from '../review/casts'
import { allSessions } from '../../ledger/index'

/** The recorded casts whose spell this catalog would drop or rename. */
export async function affectedBy(
  campaign: CampaignFolder,
  catalog: EffectiveCatalog,
): Promise<DraftCheck['affected']> {
  const affected = new Map<string, DraftCheck['affected'][number]>()
  for (const { session, items } of (await allSessions(campaign)).sessions) {
    for (const { row, claim } of items) {
      const becomes = catalog.lookup(claim.key)
      if (!row.in_catalog || !isRecorded(row) || becomes === row.spell) continue
      const key = `${row.spell}\n${becomes}`
      const known = affected.get(key) ?? { spell: row.spell, becomes, casts: 0, unreviewed: 0, sessions: [] }
      known.casts++
      if (row.status === 'unreviewed') known.unreviewed++
      if (known.sessions.at(-1) !== sessionLabel(session)) known.sessions.push(sessionLabel(session))
      affected.set(key, known)
    }
  }
  return [...affected.values()].sort((a, b) => b.casts - a.casts)
}

export async function keepCasts(campaign: CampaignFolder, { spell }: { spell: string }): Promise<void> {
  for (const { id, items } of (await allSessions(campaign)).sessions) {
    const ids = items.flatMap(({ row }) => (row.spell === spell && row.status === 'unreviewed' ? row.id : []))
    if (ids.length > 0) await reviewCasts(campaign, id, { kind: 'accept', ids })
  }
}
