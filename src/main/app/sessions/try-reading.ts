import type { InputOf, OutputOf } from '../../../shared/ipc'
import { CampaignFolder } from '../../campaign/folder'
import { transcriptOf } from '../../campaign/formats'
import { readSession } from '../../campaign/sessions'
import { withTaughtLayouts } from '../../campaign/taught-layouts'
import { readOriginals } from '../../campaign/transcripts'
import { textToMark } from '../../modules/input'
import { readSource } from '../pipeline/transcript'

const LINES_SHOWN = 12

export async function tryReading(
  campaign: CampaignFolder,
  { id, reading }: InputOf<'session.tryReading'>,
): Promise<OutputOf<'session.tryReading'>> {
  const files = await readOriginals(campaign, id, transcriptOf(await readSession(campaign, id)))
  const { units, warnings } = await readSource(files, await withTaughtLayouts(campaign, reading))
  return {
    units: units.slice(0, LINES_SHOWN),
    lines: units.length,
    speakers: new Set(units.flatMap(({ speaker }) => speaker ?? [])).size,
    doubts: warnings.filter(({ code }) => code === 'doubtful_reading').map(({ message }) => message),
  }
}

export async function sessionTextToMark(
  campaign: CampaignFolder,
  { id }: InputOf<'session.textToMark'>,
): Promise<OutputOf<'session.textToMark'>> {
  const [file] = await readOriginals(campaign, id, transcriptOf(await readSession(campaign, id)))
  return file ? textToMark(file) : null
}
