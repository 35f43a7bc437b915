import { uniq, uniqBy } from 'es-toolkit'
import type { ReviewStatus } from '../../../shared/contracts/review'
import type { SpellProposals } from '../../../shared/contracts/spell-proposals'
import type { CampaignFolder } from '../../campaign/folder'
import { transcriptOf } from '../../campaign/formats'
import { ledgerOf } from '../../ledger'
import { foundLine, linesOf, orUnread } from '../../ledger/lines'
import { unlistedNames } from '../../modules/dnd/homebrew/propose'
import type { HeardRow } from '../../modules/dnd/homebrew/propose/uses'
import { dismissedNames } from '../../campaign/dismissed-names'
import { spellsLike } from './spell-names'

const MOST_PROPOSALS = 100
const MOST_LINES = 50

const VERDICTS: Record<ReviewStatus, HeardRow['verdict']> = {
  unreviewed: 'counted',
  suggested: 'suggested',
  accepted: 'kept',
  edited: 'kept',
  added: 'kept',
  rejected: 'rejected',
}

/** The names that the campaign casts and its catalog lacks, the likeliest first. */
export async function proposeSpells(campaign: CampaignFolder): Promise<SpellProposals> {
  const { sessions, vocabulary, holes } = await ledgerOf(campaign)
  const { catalog, glossary, members } = vocabulary
  const unread = holes.map(({ id }) => id)
  const names = await unlistedNames({
    sessions: sessions.map((session) => ({
      lines: () => orUnread(linesOf(campaign, session), session, unread),
      rows: session.items.map(({ row }) => ({ ...row, verdict: VERDICTS[row.status] })),
    })),
    catalog,
    people: [
      ...[...members.characters, ...members.creatures].flatMap(({ name, aliases }) => [name, ...aliases]),
      ...sessions.flatMap(({ session }) => transcriptOf(session).speakers.map(({ label }) => label)),
    ],
    isTerm: (name) => glossary.termNamed(name) !== null,
    dismissed: (await dismissedNames(campaign)).flatMap(({ heard, variants }) => [heard, ...variants]),
  })
  const spells = names.slice(0, MOST_PROPOSALS).map(({ heard, variants, places }) => {
    const distinct = uniqBy(places, ({ session, unit }) => `${session} ${unit.id}`)
    const lines = distinct.slice(0, MOST_LINES).flatMap(({ session, unit, start, end }) => {
      const reviewed = sessions[session]
      return reviewed ? foundLine(reviewed, unit, start, end) : []
    })
    return { heard, count: distinct.length, variants, likeliest: spellsLike(catalog, heard)[0] ?? '', lines }
  })
  return { spells, unread: uniq(unread) }
}
