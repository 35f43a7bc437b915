import * as z from 'zod'
import { NotariusError } from '../../shared/contracts/errors'
import type { ProfileView } from '../../shared/ipc/desktop-requests'
import { type ModelProfile, modelProfileSchema } from '../../shared/contracts/model'
import { filesWorker } from '../host/workers'
import { currentCampaign } from './campaigns'
import { keepKey, keyFor, keyState } from './keys'
import { SettingsFile } from './settings-file'

const profilesSchema = z.object({
  profiles: z.array(z.object({ name: z.string(), profile: modelProfileSchema })),
})
const profilesFile = new SettingsFile(
  { name: 'profiles', version: 1, schema: profilesSchema },
  { profiles: [] },
)

export function originOf({ base_url }: ModelProfile): string {
  return new URL(base_url).origin
}

/** The user's own, then the campaign's. A campaign can't stand in for one of the user's by taking its name. */
export async function listProfiles(): Promise<ProfileView[]> {
  const { profiles: own } = await profilesFile.read()
  const campaign = await currentCampaign()
  const theirs = campaign ? await filesWorker.call('profiles', campaign) : []
  const all = [
    ...own.map((entry) => ({ ...entry, from_campaign: false })),
    ...theirs
      .filter(({ name }) => !own.some((entry) => entry.name === name))
      .map((entry) => ({ ...entry, from_campaign: true })),
  ]
  return Promise.all(all.map(async (entry) => ({ ...entry, key: await keyState(originOf(entry.profile)) })))
}

export async function profileNamed(name: string): Promise<ModelProfile> {
  const entry = (await listProfiles()).find((known) => known.name === name)
  if (!entry) throw new NotariusError('no_profile', `There is no model called "${name}". Add it in Settings.`)
  return entry.profile
}

interface Saved {
  name: string
  replaces: string | null
  profile: ModelProfile
  key: string | null
}

export async function saveProfile({ name, replaces, profile, key }: Saved): Promise<void> {
  await changeProfiles((profiles) => {
    if (name !== replaces && profiles.some((entry) => entry.name === name)) {
      throw new NotariusError('name_taken', `Another model is called "${name}". Choose another name.`)
    }
    const at = profiles.findIndex((entry) => entry.name === replaces)
    return at < 0 ? [...profiles, { name, profile }] : profiles.with(at, { name, profile })
  })
  if (key !== null) await keepKey(originOf(profile), key.trim())
}

export function removeProfile(name: string): Promise<void> {
  return changeProfiles((profiles) => profiles.filter((entry) => entry.name !== name))
}

type Profiles = z.infer<typeof profilesSchema>['profiles']

/** A key goes when the last profile on its server does. */
async function changeProfiles(edit: (profiles: Profiles) => Profiles): Promise<void> {
  const origins = async (): Promise<string[]> =>
    (await profilesFile.read()).profiles.map(({ profile }) => originOf(profile))
  const before = await origins()
  await profilesFile.change(({ profiles }) => ({ profiles: edit(profiles) }))
  const after = await origins()
  for (const origin of before) if (!after.includes(origin)) await keepKey(origin, '')
}

/** For a profile that is still being typed: the key in the form, the kept one, or the environment's. */
export async function keyToTry(profile: ModelProfile, typed: string | null): Promise<string | null> {
  const fromEnvironment = profile.api_key_env === undefined ? undefined : process.env[profile.api_key_env]
  return (typed?.trim() ?? (await keyFor(originOf(profile)))) || (fromEnvironment ?? null)
}
