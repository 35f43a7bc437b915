import { hasCoarseTimes } from '../../../shared/contracts/source'
import { clockTime, sessionLabel } from '../../../shared/wording/cast-words'
import { rightlySpelt } from '../../../shared/wording/right-spellings'
import { CampaignFolder } from '../../campaign/folder'
import { readUnits } from '../../campaign/sessions'
import { vocabularyOf } from '../../campaign/vocabulary'
import { speakerName } from '../../ledger/lines'
import { reviewedInPassing } from '../../ledger/reviewed-session'
import type { CampaignRecord } from './record'
import { leftOutNotice } from './wording'

/** The transcripts with right spellings and characters' names, in a layout that Notarius reads again. */
export async function correctedTranscripts(
  campaign: CampaignFolder,
  record: CampaignRecord,
): Promise<string> {
  const vocabulary = await vocabularyOf(campaign)
  const texts = [leftOutNotice(record) ?? []].flat()
  for (const exported of record.sessions) {
    const { session, context } = await reviewedInPassing(campaign, exported.id, vocabulary)
    const units = await readUnits(campaign, exported.id, session.source_digest)
    const isCoarse = hasCoarseTimes(units)
    const lines = rightlySpelt(units, vocabulary.glossary).map(({ start, speaker, text }, at) => {
      const name = speakerName(context, speaker)
      const said = name === null ? text : `${name}: ${text}`
      if (start === null) return said
      if (!isCoarse) return `[${clockTime(start)}] ${said}`
      // A mark is no line's own time, so it stands once, above its stretch.
      return start === units[at - 1]?.start ? said : `[${clockTime(start)}]\n${said}`
    })
    texts.push(
      [...(record.sessions.length > 1 ? [`# ${sessionLabel(exported)}`, ''] : []), ...lines].join('\n'),
    )
  }
  return `${texts.join('\n\n')}\n`
}
