import type { CastRow } from '../../../shared/contracts/review'
import { groupBy } from '../../../shared/group-by'
import type { DraftCheck } from '../../../shared/ipc/catalog-requests'
import { phrasePattern } from '../../../shared/text/phrase-pattern'
import { citedUnits, isRecorded, quoteOf, sessionLabel } from '../../../shared/wording/cast-words'
import type { CampaignFolder } from '../../campaign/folder'
import { readUnits } from '../../campaign/sessions'
import { ledgerOf } from '../../ledger'
import type { ReviewedSession } from '../../ledger/reviewed-session'
import type { EffectiveCatalog } from '../../modules/dnd/catalog'
import { reviewCasts } from '../review/casts'

/** The recorded casts whose spell this catalog would drop or rename, or that were heard by an alias which it lacks. */
export async function affectedBy(
  campaign: CampaignFolder,
  catalog: EffectiveCatalog,
): Promise<DraftCheck['affected']> {
  const { sessions, vocabulary } = await ledgerOf(campaign)
  const goneAliases = new Map(
    vocabulary.catalog
      .entries()
      .map(({ name, aliases }) => [name, aliases.filter((alias) => catalog.lookup(alias) === null)]),
  )
  async function goneAliasIn({ id, session }: ReviewedSession, row: CastRow): Promise<string | undefined> {
    const aliases = goneAliases.get(row.spell) ?? []
    if (aliases.length === 0 || row.status !== 'unreviewed') return undefined
    const said = quoteOf(
      citedUnits(await readUnits(campaign, id, session.source_digest).catch(() => []), row.source_refs),
    )
    const says = (name: string): boolean => phrasePattern([name], 'whole')?.test(said) ?? false
    return says(row.spell) ? undefined : (aliases.find(says) ?? aliases[0])
  }
  const affected: { session: ReviewedSession; row: CastRow; becomes: string | null; alias?: string }[] = []
  for (const session of sessions) {
    for (const { row, claim } of session.items.filter(
      (item) => item.row.in_catalog && isRecorded(item.row),
    )) {
      const becomes = catalog.lookup(claim.key)
      const alias = catalog.lookup(row.spell) === row.spell ? await goneAliasIn(session, row) : undefined
      if (becomes !== row.spell || alias !== undefined) affected.push({ session, row, becomes, alias })
    }
  }
  return [...groupBy(affected, ({ row, becomes, alias }) => [row.spell, becomes, alias].join('\n')).values()]
    .map((group) => ({
      spell: group[0]?.row.spell ?? '',
      becomes: group[0]?.becomes ?? null,
      alias: group[0]?.alias,
      casts: group.length,
      unreviewed: group
        .filter(({ row }) => row.status === 'unreviewed')
        .map(({ session, row }) => ({ session: session.id, id: row.id })),
      sessions: [...new Set(group.map(({ session }) => sessionLabel(session.session)))],
    }))
    .sort((a, b) => b.casts - a.casts)
}

export async function keepCasts(
  campaign: CampaignFolder,
  casts: { session: string; id: string }[],
): Promise<void> {
  for (const [session, own] of groupBy(casts, (cast) => cast.session))
    await reviewCasts(campaign, session, { kind: 'accept', ids: own.map(({ id }) => id) })
}
