import { countBy } from 'es-toolkit'
import type { Role } from '../../../shared/contracts/campaign'
import type { PartyLookup } from '../../../shared/contracts/party'
import type { Unit } from '../../../shared/contracts/source'
import { loadEnglish } from '../../../shared/text/english'
import { nameKey } from '../../../shared/text/names'
import { isNumberedLabel, namesInLabel } from '../../../shared/text/speakers'
import { wordsIn } from '../../../shared/text/words'
import type { CampaignFolder } from '../../campaign/folder'
import { transcriptOf } from '../../campaign/formats'
import { editParty } from '../../campaign/party-file'
import { usualRole } from '../../campaign/roles'
import { readSession, readUnits, updateSession } from '../../campaign/sessions'
import { vocabularyOf } from '../../campaign/vocabulary'
import { ledgerOf } from '../../ledger'
import { setSessionRole } from './assign'

/** Uses in a million words, above which a lone name in brackets is likelier a town or a firm than a character. */
export const RATE_OF_A_KNOWN_NAME = 5

/**
 * Tells the party of the handles that it doesn't know and whose role is plain: those that took one over from
 * the transcript before, and those that name their character, as "Zoe (Ilse)" does.
 */
export async function rememberHandles(campaign: CampaignFolder, id: string): Promise<void> {
  const [vocabulary, session] = [await vocabularyOf(campaign), await readSession(campaign, id)]
  // A party file that can't be read can't be edited either, and the library says so.
  if (vocabulary.problems.length > 0 || vocabulary.outsidePaths.length > 0) return
  const party = vocabulary.partyIn(session)
  const { speakers } = transcriptOf(session)
  const pairs = speakers.flatMap(({ label }) => namesInLabel(label) ?? [])
  const custom = {
    isShared: pairs.length > 1,
    isCharacterFirst:
      pairs.length > 0 && isFirstNameSaidMore(pairs, await readUnits(campaign, id, session.source_digest)),
  }
  const learnt: { label: string; role: Role; wasOwn: boolean }[] = []
  for (const { label, role } of speakers) {
    const isNew = !isNumberedLabel(label) && !label.includes('(part ') && usualRole(label, party) === null
    const plain = isNew ? (role ?? (await roleInLabel(label, party, custom))) : null
    if (plain) learnt.push({ label, role: plain, wasOwn: role !== null })
  }
  if (learnt.length === 0) return
  await editParty(campaign, (file) => learnt.forEach(({ label, role }) => file.assign(label, role)))
  const made = learnt.flatMap(({ role }) =>
    role.kind === 'character' && !party.characterNamed(role.name) ? role.name : [],
  )
  if (made.length > 0) await updateSession(campaign, id, () => ({ introduced: made }))
  for (const { label, wasOwn } of learnt) if (wasOwn) await setSessionRole(campaign, id, label, null)
}

/** People at a table call each other by their characters' names far more than by their own. */
function isFirstNameSaidMore(pairs: { player: string; character: string }[], units: Unit[]): boolean {
  const said = countBy(
    units.flatMap(({ text }) => wordsIn(text)),
    (word) => `=${word}`,
  )
  const times = (name: string): number => said[`=${wordsIn(name)[0]}`] ?? 0
  return (
    2 * pairs.filter(({ player, character }) => times(player) >= Math.max(3, 2 * times(character))).length >
    pairs.length
  )
}

/** `isShared` says that others at this table put two names in their labels too. */
async function roleInLabel(
  label: string,
  party: PartyLookup,
  { isShared, isCharacterFirst }: { isShared: boolean; isCharacterFirst: boolean },
): Promise<Role | null> {
  const names = namesInLabel(label)
  if (!names) return null
  const { player, character } = names
  // Some tables put the character first.
  const known = party.characterCalled(character) ?? party.characterCalled(player)
  if (known) return { kind: 'character', name: known.name }
  // A game master's label may name whoever they are voicing.
  if (party.isGameMaster(player)) return { kind: 'game_master' }
  if (label.includes(` as ${character}`)) return { kind: 'character', name: character }
  if (isCharacterFirst) return { kind: 'character', name: player }
  const english = await loadEnglish()
  const words = nameKey(character).split(' ')
  const isName = (word: string): boolean =>
    !english.isEveryday(word) && (isShared || english.rateOf(word) < RATE_OF_A_KNOWN_NAME)
  return words.some(isName) ? { kind: 'character', name: character } : null
}

/** Removes those of these characters who were only ever a guess from a label, and whom no session uses. */
export async function forgetCharacters(campaign: CampaignFolder, names: string[]): Promise<void> {
  const { sessions, casts, vocabulary } = await ledgerOf(campaign)
  const speakers = sessions.flatMap(({ session }) =>
    session.transcripts.flatMap((transcript) => transcript.speakers),
  )
  const inUse = new Set(
    [
      ...speakers.flatMap(({ label, role }) => [label, role?.kind === 'character' ? role.name : '']),
      ...casts.map(({ cast }) => cast.caster.name ?? ''),
      ...(vocabulary.members.earlier_roles ?? []).map(({ played }) => played ?? ''),
    ].map(nameKey),
  )
  const unused = vocabulary.members.characters.filter(
    ({ name, speakers: labels, aliases, classes }) =>
      names.includes(name) &&
      aliases.length + classes.length === 0 &&
      ![name, ...labels].some((each) => inUse.has(nameKey(each))),
  )
  if (unused.length > 0)
    await editParty(campaign, (file) => unused.forEach(({ name }) => file.removeMember(name)))
}
