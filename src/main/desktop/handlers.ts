import { app, nativeTheme, shell } from 'electron'
import { NotariusError } from '../../shared/errors'
import type { desktopRequests } from '../../shared/ipc/desktop-requests'
import type { Handlers } from '../../shared/ipc/request'
import { runsWorker } from '../host/workers'
import {
  askToAllowOutside,
  chooseCampaign,
  currentCampaign,
  newCampaign,
  openCampaign,
  requireCampaign,
} from './campaigns'
import { exportTo } from './export'
import { grantedPath, pick } from './grants'
import { addSessions, enqueue, openExample, previewRun, queue, startRun } from './jobs'
import { hasKeyring } from './keys'
import { takeOpenedFiles } from './opened-files'
import { prefer, preferences } from './preferences'
import { keyToTry, listProfiles, removeProfile, saveProfile } from './profiles'
import { send, takeNotices } from './window'

export const desktopHandlers: Handlers<typeof desktopRequests, null> = {
  'app.state': async () => {
    const campaign = (await currentCampaign())?.root ?? null
    const { recent, theme } = preferences()
    const jobs = queue.jobs(campaign)
    return {
      version: app.getVersion(),
      campaign,
      recent,
      theme,
      jobs,
      notices: takeNotices(),
      files: takeOpenedFiles(),
    }
  },
  'app.setTheme': (_, theme) => {
    nativeTheme.themeSource = theme
    prefer({ theme })
    send({ kind: 'state' })
  },
  'app.openLink': (_, url) => shell.openExternal(url),
  'files.pick': (_, what) => pick(what),
  'files.formats': () => runsWorker.call('formats', undefined),
  'files.readHomebrew': (_, files) => runsWorker.call('homebrew', files.map(grantedPath)),
  'campaign.create': (_, { name }) => newCampaign(name),
  'campaign.open': (_, { folder }) => {
    if (folder === null) return chooseCampaign()
    if (preferences().recent.includes(folder)) return openCampaign(folder)
    throw new NotariusError('not_granted', 'Notarius opens only campaigns that you pick.')
  },
  'campaign.openExample': openExample,
  'campaign.reveal': async () => shell.showItemInFolder((await requireCampaign()).root),
  'campaign.allowOutside': askToAllowOutside,
  'campaign.export': (_, options) => exportTo(options),
  'sessions.add': (_, drop) => addSessions(drop),
  'session.replace': async (_, { id, files, reading }) => {
    const label = files?.[0]?.name ?? 'Reading the transcript again'
    await enqueue(label, { kind: 'replace', id, paths: files && files.map(grantedPath), reading })
  },
  'session.join': async (_, sessions) =>
    void (await enqueue('Joining recordings', { kind: 'join', ...sessions })),
  'run.preview': (_, asked) => previewRun(asked),
  'run.start': (_, asked) => startRun(asked),
  'jobs.cancel': (_, ids) => queue.cancel(ids),
  'jobs.dismiss': (_, ids) => queue.dismiss(ids),
  'jobs.retry': (_, { job, reading }) => queue.retry(job, reading),
  'profiles.list': async () => ({ profiles: await listProfiles(), has_keyring: await hasKeyring() }),
  'profiles.save': (_, saved) => saveProfile(saved),
  'profiles.remove': (_, { name }) => removeProfile(name),
  'profiles.models': async (_, { profile, key }) =>
    runsWorker.call('listModels', { profile, key: await keyToTry(profile, key) }),
  'profiles.test': async (_, { profile, key }) =>
    runsWorker.call('testConnection', { profile, key: await keyToTry(profile, key) }),
}
