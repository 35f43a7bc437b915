import { relative, sep } from 'node:path'
import * as z from 'zod'
import type { ExportOptions } from '../../../shared/campaign'
import { NotariusError } from '../../../shared/errors'
import { jsonText, writeAtomically } from '../../storage/write'
import { type CampaignFolder, realPath } from '../campaign/folder'
import { OWN_FILES } from '../campaign/layout'
import { csvOf } from './csv'
import { htmlOf } from './html'
import { type CampaignRecord, campaignRecord, recordSchema } from './record'
import { writeMarkdown } from './vault'

type Writer = (record: CampaignRecord, path: string, wholeCampaign: boolean) => Promise<void>

const writers: Record<ExportOptions['format'], Writer> = {
  csv: (record, path) => writeAtomically(path, csvOf(record)),
  json: (record, path) =>
    writeAtomically(
      path,
      jsonText({ ...record, json_schema: z.toJSONSchema(recordSchema, { io: 'input' }) }),
    ),
  markdown: writeMarkdown,
  html: (record, path) => writeAtomically(path, htmlOf(record)),
}

/** Writes the record with the review applied. `problems` say what had to be left out. */
export async function exportCampaign(
  campaign: CampaignFolder,
  options: ExportOptions,
  path: string,
): Promise<{ casts: number; problems: string[] }> {
  const [topLevel = ''] = relative(campaign.root, realPath(path)).split(sep)
  if (OWN_FILES.includes(topLevel)) {
    throw new NotariusError('bad_output', `${path} is part of the campaign itself. Export to another place.`)
  }
  const { record, problems } = await campaignRecord(campaign, options)
  await writers[options.format](record, path, options.session === null)
  return { casts: record.sessions.reduce((sum, { casts }) => sum + casts.length, 0), problems }
}
