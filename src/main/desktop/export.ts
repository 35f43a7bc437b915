import type { ExportOptions } from '../../shared/contracts/exports'
import { safeFileName } from '../../shared/text/file-name'
import type { InputOf, OutputOf } from '../../shared/ipc'
import { runsWorker } from '../host/workers'
import { requireCampaign } from './campaigns'
import { askToSave } from './dialogs'
import { grantedPath } from './grants'
import { offerPreview } from './page-preview'

export async function exportTo({
  folder,
  name,
  ...options
}: InputOf<'campaign.export'>): Promise<OutputOf<'campaign.export'>> {
  const campaign = await requireCampaign()
  const path = folder ? grantedPath(folder) : await askWhere(options.format, name)
  if (!path) return null
  const { casts, problems, notes } = await runsWorker.call('export', { campaign, options, path })
  const left = notes.flatMap(({ action, reason }) =>
    action === 'left' ? `${reason} It was left as it is.` : [],
  )
  return { path, casts, problems: [...problems, ...left] }
}

export async function planNotes({
  folder,
  ...options
}: InputOf<'campaign.planNotes'>): Promise<OutputOf<'campaign.planNotes'>> {
  const campaign = await requireCampaign()
  return runsWorker.call('export', { campaign, options, path: grantedPath(folder), isTrial: true })
}

export async function previewPage(options: ExportOptions): Promise<string> {
  return offerPreview(await runsWorker.call('previewPage', { campaign: await requireCampaign(), options }))
}

function askWhere(format: ExportOptions['format'], name: string): Promise<string | undefined> {
  const extension = format === 'transcript' ? 'txt' : format
  return askToSave('export', `${safeFileName(name, 'Spells')}.${extension}`, {
    filters: [{ name: extension.toUpperCase(), extensions: [extension] }],
    properties: ['showOverwriteConfirmation', 'createDirectory'],
  })
}
