import type { SessionDetails } from '../../../shared/contracts/campaign'
import { sessionLabel } from '../../../shared/wording/cast-words'
import type { CampaignFolder } from '../../campaign/folder'
import { readSession, sessionIds } from '../../campaign/sessions'

const LONGEST_TITLE = 200

/** What a list, a picker or a note's name shows of a session. File names may ignore case. */
export function labelKey(details: SessionDetails): string {
  return sessionLabel(details).toLowerCase()
}

/** The same details, with a date, a hint or a count after the title if its label is taken. */
export function withDistinctTitle(
  details: SessionDetails,
  taken: ReadonlySet<string>,
  hints: readonly string[] = [],
): SessionDetails {
  if (!taken.has(labelKey(details))) return details
  const marks = [details.date ?? '', ...hints].filter((mark) => mark !== '' && !details.title.includes(mark))
  for (let count = 2; ;) {
    const ending = ` (${marks.shift()?.slice(0, 80) ?? count++})`
    const marked = { ...details, title: details.title.slice(0, LONGEST_TITLE - ending.length) + ending }
    if (!taken.has(labelKey(marked))) return marked
  }
}

export async function labelKeysIn(campaign: CampaignFolder): Promise<Set<string>> {
  const keys = new Set<string>()
  for (const id of sessionIds(campaign)) {
    const session = await readSession(campaign, id).catch(() => null)
    if (session) keys.add(labelKey(session))
  }
  return keys
}
