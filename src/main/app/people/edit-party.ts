import { NotariusError } from '../../../shared/contracts/errors'
import { counted, nameKey } from '../../../shared/text/names'
import type { PartyEdit } from '../../../shared/contracts/people'
import { CampaignFolder } from '../../campaign/folder'
import { editParty } from '../../campaign/party-file'
import { editReference, readReferenceText } from '../../campaign/reference-files'
import { type Vocabulary, vocabularyOf } from '../../campaign/vocabulary'
import { allSessions } from '../../ledger/index'
import { roster } from './people'

type Change = Exclude<PartyEdit, { kind: 'undo' }>

export async function applyPartyEdit(campaign: CampaignFolder, edit: PartyEdit): Promise<void> {
  const vocabulary = await vocabularyOf(campaign)
  const path = vocabulary.paths.party
  const latest = await campaign.cache.get('party-edit', [], () => ({
    before: '',
    after: null as string | null,
  }))
  if (edit.kind === 'undo') {
    return editReference(campaign, path, (text) => {
      if (text === latest.after) return latest.before
      throw new NotariusError('stale', 'The party has changed since, so that can no longer be undone.')
    })
  }
  await refuseIfUnsafe(campaign, vocabulary, edit)
  const isStored = edit.kind === 'forget_alias' && (await isStoredName(campaign, edit.alias))
  const before = await readReferenceText(campaign, path)
  await editParty(campaign, (file) => {
    if (edit.kind === 'rename') file.rename(edit.from, edit.to)
    else if (edit.kind === 'delete') file.removeMember(edit.name)
    else if (edit.kind === 'forget_alias') {
      if (isStored) file.keepFormerNames(file.ensure(edit.name, 'creatures'), [edit.alias])
      file.forgetAlias(edit.name, edit.alias)
    } else if (edit.member === 'character') file.character(edit.name)
    else file.ensure(edit.name, 'creatures')
  })
  Object.assign(latest, { before, after: await readReferenceText(campaign, path) })
}

async function refuseIfUnsafe(
  campaign: CampaignFolder,
  { party, members }: Vocabulary,
  edit: Change,
): Promise<void> {
  const memberNamed = (name: string): string | null =>
    party.characterNamed(name)?.name ?? party.creatureNamed(name)
  if (edit.kind === 'rename' && !edit.merge) {
    const other =
      memberNamed(edit.to) ??
      (await roster(campaign)).find(({ name }) => nameKey(name) === nameKey(edit.to))?.name
    if (other !== undefined && other !== (memberNamed(edit.from) ?? edit.from))
      throw new NotariusError(
        'name_taken',
        `That is a name of ${other}. If the two are one, use “Merge into…”.`,
      )
  }
  if (edit.kind !== 'delete') return
  const casts = (await roster(campaign)).find(({ name }) => name === edit.name)?.casts ?? 0
  const isPlayed =
    members.earlier_roles?.some(({ played }) => played !== null && memberNamed(played) === edit.name) ||
    (await sessionRoles(campaign)).some((name) => memberNamed(name) === edit.name)
  if (casts > 0 || isPlayed) {
    const use = casts > 0 ? `has ${counted(casts, 'cast')}` : 'is played in a session'
    throw new NotariusError(
      'name_taken',
      `${edit.name} ${use}, and so can't be deleted. Rename them, or merge them into the right one.`,
    )
  }
}

async function sessionRoles(campaign: CampaignFolder): Promise<string[]> {
  return (await allSessions(campaign)).sessions
    .flatMap(({ session }) => session.transcripts.flatMap(({ speakers }) => speakers))
    .flatMap(({ role }) => (role?.kind === 'character' ? role.name : []))
}

/** The first release kept a renamed character's old name only as an alias, and speaker maps and decisions rest on it. */
async function isStoredName(campaign: CampaignFolder, alias: string): Promise<boolean> {
  const inCasts = (await allSessions(campaign)).sessions.flatMap(({ items }) =>
    items.flatMap(
      ({
        claim: {
          fields: { caster },
        },
      }) => caster.chosen ?? (caster.heard === undefined ? (caster.named ?? []) : []),
    ),
  )
  return [...inCasts, ...(await sessionRoles(campaign))].some((name) => nameKey(name) === nameKey(alias))
}
