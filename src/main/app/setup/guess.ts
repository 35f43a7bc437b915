import { basename } from 'node:path'
import { countBy, uniq } from 'es-toolkit'
import type { CharacterSheet, Setup } from '../../../shared/contracts/setup'
import { loadEnglish } from '../../../shared/text/english'
import { counted, nameKey } from '../../../shared/text/names'
import { wordsIn } from '../../../shared/text/words'
import { isRecorded } from '../../../shared/wording/cast-words'
import { campaignDetails } from '../../campaign/details'
import type { CampaignFolder } from '../../campaign/folder'
import { transcriptOf } from '../../campaign/formats'
import { roleOf, usualRole } from '../../campaign/roles'
import { type Ledger, ledgerOf } from '../../ledger'
import { linkTo } from '../../ledger/evidence'
import { linesOf, orUnread } from '../../ledger/lines'
import { offerTerms } from '../glossary/import'
import { RATE_OF_A_KNOWN_NAME } from '../people/handles'
import { charactersNotedIn, type NotedCharacter } from './character-notes'
import { guessSeats, type HeardSession } from './seats'
import { habitsIn } from './table-habits'

const FEWEST_SPELLS_FOR_A_CLASS = 5
const SHARE_OF_A_CLASS = 0.8

/** A prefilled set-up. `notes` is the owner's vault, if it is known. It changes nothing. */
export async function guessSetup(
  campaign: CampaignFolder,
  notes: string | null,
  onProgress: (done: number, total: number) => void = () => undefined,
): Promise<Setup> {
  const ledger = await ledgerOf(campaign)
  const { members, party } = ledger.vocabulary
  const introduced = new Set(ledger.sessions.flatMap(({ session }) => session.introduced ?? []))
  const noted = (notes === null ? [] : await charactersNotedIn(notes)).map((character) => {
    const known = [character.name, ...character.aliases]
      .map((name) => party.characterCalled(name))
      .find(Boolean)
    return known
      ? {
          ...character,
          name: known.name,
          aliases: uniq([character.name, ...character.aliases]).filter((name) => name !== known.name),
        }
      : character
  })
  const characters: NotedCharacter[] = [
    ...noted,
    ...members.characters
      .filter(({ name }) => !introduced.has(name) && !noted.some((character) => character.name === name))
      .map(({ name, aliases, classes }) => ({ name, aliases, classes, level: null, player: '' })),
  ]
  const knownNames = new Set(
    characters.flatMap(({ name, aliases }) => [name, ...aliases].flatMap((each) => wordsIn(each)[0] ?? [])),
  )
  const english = await loadEnglish()
  const heard: HeardSession[] = []
  for (const reviewed of ledger.sessions) {
    onProgress(heard.length, ledger.sessions.length)
    const { session, context } = reviewed
    heard.push({
      ...habitsIn(await orUnread(linesOf(campaign, reviewed), reviewed, []), english, knownNames),
      link: linkTo(reviewed),
      roleOf: (label) => roleOf(label, transcriptOf(session), context.party),
      usualRoleOf: (label) => usualRole(label, context.party),
      ownRoleOf: (label) =>
        transcriptOf(session).speakers.some((speaker) => speaker.label === label && speaker.role)
          ? roleOf(label, transcriptOf(session), context.party)
          : null,
      spellsOf: (label) =>
        uniq(
          reviewed.items.flatMap(({ row }) => (isRecorded(row) && row.speaker === label ? row.spell : [])),
        ),
      isSettled(label) {
        const role = usualRole(label, context.party)
        if (role?.kind !== 'character') return role !== null
        // An import gives a label only a character that it names.
        return !introduced.has(role.name) || !nameKey(label).includes(nameKey(role.name))
      },
    })
  }
  const { seats, evenings } = guessSeats(
    heard,
    characters,
    (word) => english.rateOf(word) > RATE_OF_A_KNOWN_NAME,
  )
  const roles = [...seats.flatMap((seat) => seat.roles), ...evenings].map(({ role }) => role)
  const names = uniq([
    ...roles.flatMap((role) => (role?.kind === 'character' ? role.name : [])),
    ...characters.map(({ name }) => name),
  ])
  const sheets = names.map((name): CharacterSheet => {
    const [own, note] = [party.characterNamed(name), characters.find((character) => character.name === name)]
    const labels = seats
      .filter((seat) => seat.roles.every(({ role }) => role?.kind === 'character' && role.name === name))
      .flatMap((seat) => seat.labels)
    const classes =
      [own?.classes, note?.classes].find((some) => some?.length) ?? classBySpells(ledger, [name, ...labels])
    return { name, aliases: note?.aliases ?? [], classes, level: own?.level ?? note?.level ?? null }
  })
  const offered = notes === null ? null : await offerTerms(campaign, [notes], onProgress).catch(() => null)
  return {
    seats,
    evenings,
    characters: sheets,
    rules: await guessRules(campaign, ledger, heard),
    terms: offered?.terms.filter(({ isLikely }) => isLikely).map(({ sense }) => sense) ?? [],
    notes: notes && basename(notes),
  }
}

/** The one class that has nearly all of the spells that they cast, if there is one. */
function classBySpells({ casts, vocabulary }: Ledger, casters: string[]): string[] {
  const spells = uniq(
    casts.filter(({ cast }) => casters.includes(cast.caster.name ?? '')).map(({ cast }) => cast.spell),
  )
  const classes = countBy(
    spells.flatMap((spell) => vocabulary.catalog.facts(spell)?.classes ?? []),
    (name) => name.toLowerCase(),
  )
  const [first, second] = Object.entries(classes).sort(([, a], [, b]) => b - a)
  const isPlain =
    first &&
    first[1] >= Math.max(FEWEST_SPELLS_FOR_A_CLASS, SHARE_OF_A_CLASS * spells.length, (second?.[1] ?? 0) + 2)
  return isPlain ? [first[0]] : []
}

async function guessRules(
  campaign: CampaignFolder,
  { sessions, vocabulary }: Ledger,
  heard: HeardSession[],
): Promise<Setup['rules']> {
  const { rules } = await campaignDetails(campaign)
  if (rules) {
    const first = sessions.find(({ session }) => vocabulary.rulesIn(session) === rules.edition)
    return { edition: rules.edition, from: (rules.from && first?.id) ?? null, reason: null }
  }
  const [first, ...others] = heard.filter(({ newRules }) => newRules > 0)
  // Nothing is said only under the older rules, so silence tells nothing.
  if (!first || others.length < 2) return { edition: null, from: null, reason: null }
  const from = 3 * heard.indexOf(first) < heard.length ? null : first.link.id
  return {
    edition: '2024',
    from,
    reason: `Words of the 2024 rules come up in ${counted(others.length + 1, 'session')}.`,
  }
}
