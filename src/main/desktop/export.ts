import { dirname, join } from 'node:path'
import { dialog } from 'electron'
import type { ExportOptions } from '../../shared/campaign'
import { safeFileName } from '../../shared/file-name'
import type { OutputOf } from '../../shared/ipc'
import { runsWorker } from '../host/workers'
import { campaignsFolder, requireCampaign } from './campaigns'
import { mainWindow } from './window'

export async function exportTo(
  options: ExportOptions & { name: string },
): Promise<OutputOf<'campaign.export'>> {
  const campaign = await requireCampaign()
  const path = await askWhere(options)
  return path ? { path, ...(await runsWorker.call('export', { campaign, options, path })) } : null
}

async function askWhere({ format, name }: ExportOptions & { name: string }): Promise<string | undefined> {
  if (format === 'markdown') {
    const { filePaths } = await dialog.showOpenDialog(mainWindow(), {
      title: 'Choose a folder in your vault',
      buttonLabel: 'Export here',
      properties: ['openDirectory', 'createDirectory'],
    })
    return filePaths[0]
  }
  const { filePath } = await dialog.showSaveDialog(mainWindow(), {
    defaultPath: join(dirname(campaignsFolder()), `${safeFileName(name, 'Spells')}.${format}`),
    filters: [{ name: format.toUpperCase(), extensions: [format] }],
    properties: ['showOverwriteConfirmation', 'createDirectory'],
  })
  return filePath
}
