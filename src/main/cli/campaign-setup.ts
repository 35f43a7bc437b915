import type { Role } from '../../shared/contracts/campaign'
import { counted } from '../../shared/text/names'
import { applySetup } from '../app/setup/apply'
import { guessSetup } from '../app/setup/guess'
import { openCampaign } from './campaign-folder'
import type { UpkeepFlags } from './campaign-upkeep'
import { print, printJson, table, tell } from './terminal'

export interface SetupFlags extends UpkeepFlags {
  notes?: string
  apply?: boolean
}

export async function setUp(dir: string, { notes, apply, allow_outside, json }: SetupFlags): Promise<void> {
  const campaign = await openCampaign(dir, allow_outside)
  const setup = await guessSetup(campaign, notes ?? null)
  const { seats, evenings, characters, rules, terms } = setup
  const inWords = (role: Role | null): string => {
    if (role?.kind !== 'character') return role ? 'the game master' : 'not known'
    return [role.name, ...(characters.find(({ name }) => name === role.name)?.classes ?? [])].join(', ')
  }
  const rows = [
    ...seats.flatMap(({ labels, roles, reason }) =>
      roles.map(({ role, from }) => [
        labels.join(', '),
        inWords(role),
        from ? `from ${from}` : '',
        reason ?? '',
      ]),
    ),
    ...evenings.map(({ label, role, session, reason }) => [
      label,
      inWords(role),
      `in ${session.id}`,
      reason ?? '',
    ]),
  ]
  if (json) printJson(setup)
  else {
    print(table(['Speaker', 'Is', 'When', 'Why'], rows))
    print(
      `\nEdition: ${rules.edition ?? 'not known'}. ${rules.reason ?? ''}\n${counted(terms.length, 'name')} for the glossary.`,
    )
  }
  if (apply) await applySetup(campaign, setup)
  tell(
    apply
      ? 'Saved. `campaign rerun` reads the sessions again with it.'
      : 'Nothing was changed. Add --apply to take these guesses.',
  )
}
