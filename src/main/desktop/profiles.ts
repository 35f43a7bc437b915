import * as z from 'zod'
import { NotariusError } from '../../shared/contracts/errors'
import { type ModelProfile, modelProfileSchema } from '../../shared/contracts/model'
import { alwaysNeedsKey } from '../../shared/contracts/model-presets'
import { profileCalled } from '../../shared/contracts/profile-names'
import type { ProfileView } from '../../shared/ipc/desktop-requests'
import { filesWorker } from '../host/workers'
import { currentCampaign } from './campaigns'
import { keepKey, keyFor, keyState } from './keys'
import { SettingsFile } from './settings-file'

const profilesSchema = z.object({
  profiles: z.array(
    z.object({ name: z.string(), profile: modelProfileSchema, former_names: z.array(z.string()).optional() }),
  ),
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
  return Promise.all(all.map(async (entry) => ({ ...entry, key: await keyStateOf(entry.profile) })))
}

async function keyStateOf(profile: ModelProfile): Promise<ProfileView['key']> {
  const state = await keyState(originOf(profile))
  if (state !== 'none' && state !== 'missing') return state
  if (keyInEnvironment(profile) !== null) return 'none'
  return alwaysNeedsKey(profile.base_url) ? 'missing' : state
}

function keyInEnvironment({ api_key_env }: ModelProfile): string | null {
  return (api_key_env && process.env[api_key_env]?.trim()) || null
}

/** The kept key for a run. It refuses a run that would send a transcript only to be turned away. */
export async function keyToSend(profile: ModelProfile): Promise<string | null> {
  if ((await keyStateOf(profile)) !== 'missing') return keyFor(originOf(profile))
  throw new NotariusError(
    'bad_key',
    `${new URL(profile.base_url).host} needs a key, so nothing was sent. Enter it in Settings.`,
  )
}

export async function profileNamed(name: string): Promise<ModelProfile> {
  const entry = profileCalled(await listProfiles(), name)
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
    const earlier = profiles.find((entry) => entry.name === replaces)
    if (!earlier) return [...profiles, { name, profile }]
    const former_names = [...(earlier.former_names ?? []), earlier.name].filter((former) => former !== name)
    return profiles.map((entry) =>
      entry === earlier
        ? { name, profile, former_names }
        : { ...entry, former_names: entry.former_names?.filter((former) => former !== earlier.name) },
    )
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
  return (typed?.trim() ?? (await keyFor(originOf(profile)))) || keyInEnvironment(profile)
}
