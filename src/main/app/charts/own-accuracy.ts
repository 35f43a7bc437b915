import type { OwnAccuracy } from '../../../shared/contracts/archive'
import { isDecided, isRecorded } from '../../../shared/wording/cast-words'
import { CampaignFolder } from '../../campaign/folder'
import { ledgerOf } from '../../ledger'
import { spellKeyOf } from '../../records/casts/fields'

export async function ownAccuracy(campaign: CampaignFolder): Promise<OwnAccuracy> {
  const tally = { sessions: 0, right: 0, wrong: 0, missed: 0 }
  for (const { verdict, items, context } of (await ledgerOf(campaign)).sessions) {
    const isOffline = (verdict?.standing ?? 'offline') === 'offline'
    const rows = items.map(({ row }) => row)
    if (!isOffline || rows.some(({ status }) => status === 'unreviewed') || !rows.some(isDecided)) continue
    tally.sessions++
    const keyOf = spellKeyOf(context.vocabulary.catalog)
    for (const { row, findings } of items.filter((item) => !item.row.misfit)) {
      const taken = findings.filter(({ origin }) => origin === 'run')
      // A merge leaves one cast, so its other findings were wrong.
      const right = Number(isRecorded(row) && taken.some(({ key }) => keyOf(key) === keyOf(row.spell)))
      tally.right += right
      tally.wrong += taken.length - right
      tally.missed += Number(isRecorded(row)) - right
    }
  }
  return tally
}
