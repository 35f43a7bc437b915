import type { Undoable } from '../../../shared/contracts/history'
import type { QueueGroup, QueueRow } from '../../../shared/contracts/review-queue'
import { groupBy } from '../../../shared/group-by'
import type { InputOf } from '../../../shared/ipc'
import { counted } from '../../../shared/text/names'
import { casterLabel, isDecided } from '../../../shared/wording/cast-words'
import { snippetOf } from '../../../shared/wording/snippet'
import type { CampaignFolder } from '../../campaign/folder'
import { historyOf } from '../../campaign/history'
import { readUnits } from '../../campaign/sessions'
import { ledgerOf } from '../../ledger'
import { linkTo } from '../../ledger/evidence'
import { isDone } from '../../ledger/reviewed-session'
import { applyPartyEdit } from '../people/edit-party'
import { decideWaiting } from './casts'

/** What waits in the whole campaign, by caster and spell. Characters come first, each with their most cast spell first. */
export async function reviewQueue(campaign: CampaignFolder): Promise<QueueGroup[]> {
  const { sessions, casts } = await ledgerOf(campaign)
  const keyOf = ({ caster, spell }: Pick<QueueGroup, 'caster' | 'spell'>): string =>
    `${casterLabel(caster)}\n${spell}`
  const accepted = groupBy(
    casts.filter(({ cast }) => isDecided(cast)),
    ({ cast }) => keyOf(cast),
  )
  const waiting = sessions
    .filter((session) => !isDone(session))
    .flatMap(({ id, items }) =>
      items.filter(({ row }) => !isDecided(row)).map(({ row }) => ({ session: id, row })),
    )
  const groups = [...groupBy(waiting, ({ row }) => keyOf(row))].flatMap(([key, own]) => {
    const { caster, spell } = own[0]?.row ?? {}
    const rows = own.map(({ session, row }) => ({ session, id: row.id }))
    const suggested = own.filter(({ row }) => row.status === 'suggested').length
    return caster && spell !== undefined
      ? { key, caster, spell, rows, suggested, accepted: accepted.get(key)?.length ?? 0 }
      : []
  })
  const counting = ({ rows, suggested }: QueueGroup): number => rows.length - suggested
  return groups.sort(
    (a, b) =>
      Number(counting(a) === 0) - Number(counting(b) === 0) ||
      Number(a.caster.kind !== 'character') - Number(b.caster.kind !== 'character') ||
      casterLabel(a.caster).localeCompare(casterLabel(b.caster)) ||
      counting(b) - counting(a),
  )
}

/** The rows of one group with their words. Those that have been decided meanwhile are left out. */
export async function queueRows(campaign: CampaignFolder, wanted: QueueGroup['rows']): Promise<QueueRow[]> {
  const { sessions } = await ledgerOf(campaign)
  const rows: QueueRow[] = []
  for (const reviewed of sessions) {
    const own = reviewed.items.filter(
      ({ row }) =>
        !isDecided(row) && wanted.some(({ session, id }) => session === reviewed.id && id === row.id),
    )
    const units = own.length > 0 ? await readUnits(campaign, reviewed.id, reviewed.session.source_digest) : []
    rows.push(...own.map(({ row }) => ({ session: linkTo(reviewed), cast: row, ...snippetOf(row, units) })))
  }
  return rows
}

/** Decides rows of several sessions, and tells the character's sheet. One Undo takes all of it back. */
export async function decideGroup(
  campaign: CampaignFolder,
  { verdicts, lesson }: InputOf<'queue.decide'>,
): Promise<Undoable> {
  const history = await historyOf(campaign)
  const accepted = verdicts.filter(({ kind }) => kind === 'accept').length
  const label = [
    accepted > 0 && `accepted ${accepted}`,
    accepted < verdicts.length && `rejected ${verdicts.length - accepted}`,
  ]
    .filter(Boolean)
    .join(' and ')
  return history.asOne(`${counted(verdicts.length, 'row')}: ${label}`, async () => {
    // Acceptances go first, since a rejected guess takes its like off the other sessions' lists.
    const inOrder = verdicts.toSorted((a, b) => a.kind.localeCompare(b.kind))
    for (const own of groupBy(inOrder, ({ session, kind }) => `${session}\n${kind}`).values()) {
      const [first] = own
      if (first)
        await decideWaiting(
          campaign,
          first.session,
          first.kind,
          own.map(({ id }) => id),
        )
    }
    if (lesson) await applyPartyEdit(campaign, { kind: 'spell', ...lesson })
  })
}
