import { isDeepStrictEqual } from 'node:util'
import { uniq } from 'es-toolkit'
import type { SessionDetails } from '../../../shared/contracts/campaign'
import { campaignDetails, changeDetails } from '../../campaign/details'
import type { CampaignFolder } from '../../campaign/folder'
import { editParty } from '../../campaign/party-file'
import { updateSession } from '../../campaign/sessions'
import { campaignTimeline } from '../../campaign/timeline'
import { vocabularyOf } from '../../campaign/vocabulary'

/** A change of character or edition that names a session by its number or date is tied to that session first. */
export async function changeSessionDetails(
  campaign: CampaignFolder,
  { id, details }: { id: string; details: SessionDetails },
): Promise<void> {
  const { today } = await campaignTimeline(campaign)
  const [{ members }, { rules }] = [await vocabularyOf(campaign), await campaignDetails(campaign)]
  if (rules?.from && rules.from.added === undefined)
    await changeDetails(campaign, { rules: { ...rules, from: today(rules.from) } })
  const roles = members.earlier_roles ?? []
  const tied = roles.map((role) =>
    role.before.added === undefined ? { ...role, before: today(role.before) } : role,
  )
  if (!isDeepStrictEqual(roles, tied))
    await editParty(campaign, (file) => {
      for (const speaker of uniq(tied.map((role) => role.speaker)))
        file.setEarlierRoles(
          speaker,
          tied.filter((role) => role.speaker === speaker),
        )
    })
  await updateSession(campaign, id, () => details)
}
