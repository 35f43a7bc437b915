import { hasCoarseTimes } from '../../../shared/contracts/source'
import type { CampaignFolder } from '../../campaign/folder'
import type { Session, StoredTranscript } from '../../campaign/formats'
import { readSession, readUnits, updateSession } from '../../campaign/sessions'
import { readOriginals } from '../../campaign/transcripts'
import { packSketch, sketchOf } from '../../review/same-evening'
import { readSource } from '../pipeline/transcript'

export function needsUpgrade({ transcripts }: Session): boolean {
  return transcripts.some(({ sketch }) => sketch === undefined)
}

/** The part of a session's migration that has to read its files: each transcript's sketch, and its header's link. */
export async function upgradeSession(campaign: CampaignFolder, id: string): Promise<void> {
  async function upgraded(transcript: StoredTranscript): Promise<StoredTranscript> {
    const linkInOriginals = async (): Promise<string | null> =>
      (await readSource(await readOriginals(campaign, id, transcript))).link ?? null
    const units = await readUnits(campaign, id, transcript.digest).catch(() => [])
    const {
      sketch = packSketch(sketchOf(units)),
      header_link = transcript.parts.length > 0 ? null : await linkInOriginals().catch(() => null),
    } = transcript
    return { ...transcript, sketch, header_link, ...(hasCoarseTimes(units) && { coarse_times: true }) }
  }
  if (needsUpgrade(await readSession(campaign, id)))
    await updateSession(campaign, id, async ({ transcripts }) => ({
      transcripts: await Promise.all(transcripts.map(upgraded)),
    }))
}
