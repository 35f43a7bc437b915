import { isDeepStrictEqual } from 'node:util'
import { uniq } from 'es-toolkit'
import { playPointOf } from '../../../shared/contracts/play-order'
import type { Setup } from '../../../shared/contracts/setup'
import { changeDetails } from '../../campaign/details'
import type { CampaignFolder } from '../../campaign/folder'
import { transcriptOf } from '../../campaign/formats'
import { editParty } from '../../campaign/party-file'
import { readSession } from '../../campaign/sessions'
import { ledgerOf } from '../../ledger'
import { editGlossary } from '../glossary/terms'
import { setSessionRole } from '../people/assign'
import { forgetCharacters } from '../people/handles'

/** Makes the campaign what the set-up says. With null, it only notes that the user has seen the offer. */
export async function applySetup(campaign: CampaignFolder, setup: Setup | null): Promise<void> {
  const set_up_at = new Date().toISOString()
  if (!setup) return changeDetails(campaign, { set_up_at })
  const { seats, evenings, characters, rules, terms } = setup
  const { sessions } = await ledgerOf(campaign)
  const starts = uniq([...seats.flatMap(({ roles }) => roles), rules].flatMap(({ from }) => from ?? []))
  const points = new Map(
    await Promise.all(starts.map(async (id) => [id, playPointOf(await readSession(campaign, id))] as const)),
  )
  const played = [...seats.flatMap(({ roles }) => roles), ...evenings].flatMap(({ role }) =>
    role?.kind === 'character' ? role.name : [],
  )

  await editParty(campaign, (file) => {
    for (const name of played) file.character(name)
    for (const sheet of characters.filter(({ name }) => played.includes(name))) file.describe(sheet)
    for (const { labels, roles } of seats) {
      const earlier = roles.flatMap(({ role }, i) => {
        const before = points.get(roles[i + 1]?.from ?? '')
        return role && before ? { played: role.kind === 'character' ? role.name : null, before } : []
      })
      for (const speaker of labels) {
        file.setEarlierRoles(
          speaker,
          earlier.map((stretch) => ({ speaker, ...stretch })),
        )
        file.assign(speaker, roles.at(-1)?.role ?? null)
      }
    }
  })
  for (const { session, label, role } of evenings) {
    const { speakers } = transcriptOf(await readSession(campaign, session.id))
    if (!isDeepStrictEqual(speakers.find((speaker) => speaker.label === label)?.role, role))
      await setSessionRole(campaign, session.id, label, role)
  }
  const guessed = sessions.flatMap(({ session }) => session.introduced ?? [])
  await forgetCharacters(
    campaign,
    guessed.filter((name) => !played.includes(name)),
  )
  if (terms.length > 0) await editGlossary(campaign, { kind: 'import', senses: terms })
  const { edition, from } = rules
  await changeDetails(campaign, {
    set_up_at,
    rules: edition === null ? undefined : { edition, from: points.get(from ?? '') },
  })
}
