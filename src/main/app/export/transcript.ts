import { clockTime, sessionLabel } from '../../../shared/wording/cast-words'
import { rightlySpelt } from '../../../shared/wording/right-spellings'
import { CampaignFolder } from '../../campaign/folder'
import { readUnits } from '../../campaign/sessions'
import { vocabularyOf } from '../../campaign/vocabulary'
import { speakerName } from '../../ledger/lines'
import { reviewedSession } from '../../ledger/reviewed-session'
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
    const { session, context } = await reviewedSession(campaign, exported.id, vocabulary)
    const lines = rightlySpelt(
      await readUnits(campaign, exported.id, session.source_digest),
      vocabulary.glossary,
    ).map(({ start, speaker, text }) => {
      const name = speakerName(context, speaker)
      return `${start === null ? '' : `[${clockTime(start)}] `}${name === null ? '' : `${name}: `}${text}`
    })
    texts.push(
      [...(record.sessions.length > 1 ? [`# ${sessionLabel(exported)}`, ''] : []), ...lines].join('\n'),
    )
  }
  return `${texts.join('\n\n')}\n`
}
