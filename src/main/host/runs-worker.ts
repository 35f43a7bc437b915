import type { ExportOptions, RunChoice } from '../../shared/campaign'
import type { ModelProfile } from '../../shared/model'
import { createExampleCampaign } from '../app/campaign/example'
import { previewSession, type RunSettings } from '../app/campaign/run-session'
import { type FolderKind, sortDrop, transcriptFormats } from '../app/campaign/sort-drop'
import { performTask, type Task } from '../app/campaign/tasks'
import { importHomebrew } from '../app/catalog-import'
import { exportCampaign } from '../app/export'
import { listModels, testConnection } from '../app/model-check'
import type { CampaignAddress, Watch } from './protocol'
import { folderAt, serve } from './serve'

interface Server {
  profile: ModelProfile
  key: string | null
}

interface InCampaign {
  campaign: CampaignAddress
}

const services = {
  task: ({ campaign, task, settings }: InCampaign & { task: Task; settings: RunSettings }, watch: Watch) =>
    performTask(folderAt(campaign), task, settings, watch),
  preview: (
    asked: InCampaign & { id: string; choice: RunChoice; settings: RunSettings; everything: boolean },
  ) => previewSession(folderAt(asked.campaign), asked.id, asked.choice, asked.settings, asked.everything),
  export: ({ campaign, options, path }: InCampaign & { options: ExportOptions; path: string }) =>
    exportCampaign(folderAt(campaign), options, path),
  sortDrop: ({ paths, foldersHold }: { paths: string[]; foldersHold?: FolderKind }) =>
    sortDrop(paths, foldersHold),
  homebrew: importHomebrew,
  example: createExampleCampaign,
  formats: transcriptFormats,
  listModels: ({ profile, key }: Server) => listModels(profile, key),
  testConnection: ({ profile, key }: Server) => testConnection(profile, key),
}
export type RunsServices = typeof services

serve(services)
