import { basename } from 'node:path'
import { NotariusError } from '../../../shared/contracts/errors'
import type { Undoable } from '../../../shared/contracts/history'
import { PARTY_VERSION, partySchema } from '../../../shared/contracts/party'
import type { PartyEdit } from '../../../shared/contracts/people'
import { counted, nameKey } from '../../../shared/text/names'
import { CampaignFolder } from '../../campaign/folder'
import { transcriptOf } from '../../campaign/formats'
import { undoableEdit } from '../../campaign/history'
import { editParty } from '../../campaign/party-file'
import { type Vocabulary, vocabularyOf } from '../../campaign/vocabulary'
import { parseYaml } from '../../encoding/yaml'
import { ledgerOf } from '../../ledger'
import { roster } from './people'

export async function applyPartyEdit(campaign: CampaignFolder, edit: PartyEdit): Promise<Undoable> {
  const vocabulary = await vocabularyOf(campaign)
  const path = vocabulary.paths.party
  await refuseIfUnsafe(campaign, vocabulary, edit)
  const isStored = edit.kind === 'forget_alias' && (await isStoredName(campaign, edit.alias))
  const check = (text: string): unknown => parseYaml(text, basename(path), partySchema, PARTY_VERSION)
  return undoableEdit(campaign, { path, label: labelOf(edit), check }, () =>
    editParty(campaign, (file) => {
      if (edit.kind === 'add') file.moveTo(`${edit.member}s`, edit.name)
      else if (edit.kind === 'rename') file.rename(edit.from, edit.to)
      else if (edit.kind === 'delete') file.removeMember(edit.name)
      else if (edit.kind === 'describe') file.describe(edit.sheet)
      else if (edit.kind === 'spell') file.noteSpell(edit.name, edit.spell, edit.has)
      else if (edit.kind === 'separate') file.separate(edit.alias)
      else {
        if (isStored) file.keepFormerNames(file.ensure(edit.name, 'creatures'), [edit.alias])
        file.forgetAlias(edit.name, edit.alias)
      }
    }),
  )
}

function labelOf(edit: PartyEdit): string {
  if (edit.kind === 'add') return `Made ${edit.name} a ${edit.member}`
  if (edit.kind === 'rename')
    return `${edit.merge ? 'Merged' : 'Renamed'} ${edit.from} ${edit.merge ? 'into' : 'to'} ${edit.to}`
  if (edit.kind === 'describe') return `Changed what is known of ${edit.sheet.name}`
  if (edit.kind === 'spell') return `${edit.name} ${edit.has ? 'has' : 'never has'} ${edit.spell}`
  if (edit.kind === 'delete') return `Deleted ${edit.name}`
  return edit.kind === 'separate'
    ? `Took ${edit.alias} apart from ${edit.name}`
    : `Forgot the alias “${edit.alias}”`
}

async function refuseIfUnsafe(
  campaign: CampaignFolder,
  { party, members }: Vocabulary,
  edit: PartyEdit,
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
  if (edit.kind !== 'delete' && edit.kind !== 'add') return
  const known = memberNamed(edit.name)
  if (edit.kind === 'add' && known !== null && nameKey(known) !== nameKey(edit.name))
    throw new NotariusError(
      'name_taken',
      `That is a name of ${known}. If they are two people, take them apart under ${known}’s Change.`,
    )
  if (edit.kind === 'add' && (edit.member === 'character' || known === null)) return
  const { sessions, casts } = await ledgerOf(campaign)
  const isPlayed =
    members.earlier_roles?.some(({ played }) => played !== null && memberNamed(played) === known) ||
    (await sessionRoles(campaign)).some((name) => memberNamed(name) === known) ||
    (edit.kind === 'add' &&
      sessions.some(({ session }) =>
        transcriptOf(session).speakers.some(({ label }) => party.playedBy(label)?.name === known),
      ))
  if (edit.kind === 'add' && isPlayed)
    throw new NotariusError(
      'name_taken',
      `Somebody plays ${known}. Give that speaker another role first, under Who is who.`,
    )
  const own = edit.kind === 'add' ? 0 : casts.filter(({ cast }) => cast.caster.name === edit.name).length
  if (own > 0 || (known !== null && isPlayed)) {
    const use = own > 0 ? `has ${counted(own, 'cast')}` : 'is played in a session'
    throw new NotariusError(
      'name_taken',
      `${edit.name} ${use}, and so can't be deleted. Rename them, or merge them into the right one.`,
    )
  }
}

async function sessionRoles(campaign: CampaignFolder): Promise<string[]> {
  return (await ledgerOf(campaign)).sessions
    .flatMap(({ session }) => session.transcripts.flatMap(({ speakers }) => speakers))
    .flatMap(({ role }) => (role?.kind === 'character' ? role.name : []))
}

/** Whether a decision or a speaker's role names its person by this alias, and would lose them without it. */
async function isStoredName(campaign: CampaignFolder, alias: string): Promise<boolean> {
  const inCasts = (await ledgerOf(campaign)).sessions.flatMap(({ items }) =>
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
