import { basename } from 'node:path'
import { messageOf } from '../../../shared/errors'
import { limits } from '../../../shared/limits'
import type { ModelProfile } from '../../../shared/model'
import { nameKey } from '../../../shared/names'
import { emptyParty, lookUpParty, type Party, partySchema } from '../../../shared/party'
import { parseYaml } from '../../encoding/yaml'
import { lookUpGlossary, parseGlossary } from '../../engine/glossary'
import type { GlossaryLookup } from '../../engine/glossary/lookup'
import { baseCatalog, type EffectiveCatalog } from '../../modules/dnd/catalog'
import { readOverlay } from '../../modules/dnd/catalog/overlay'
import { readLimited } from '../../storage/read'
import type { Names } from '../review/casters'
import { type CampaignConfig, readCampaignConfig, referencePaths, type Slot } from './config'
import { type CampaignFolder, stampOf } from './folder'
import { layout } from './layout'
import { readReferenceText } from './reference-files'

/** A campaign's people, spells and terms as they are now. A file that can't be read counts as empty. */
export interface Vocabulary extends Names {
  members: Party
  catalog: EffectiveCatalog
  glossary: GlossaryLookup
  /** A name with the other spellings that the glossary has for it. */
  spellingsOf(name: string): string[]
  config: CampaignConfig | null
  paths: Record<Slot, string>
  outsidePaths: string[]
  problems: string[]
  stamp: string
}

const latest = new WeakMap<CampaignFolder, Vocabulary>()

function configStampOf(campaign: CampaignFolder): string | null {
  return stampOf(campaign.path(layout.config))
}

function stampOfAll(configStamp: string | null, paths: Record<Slot, string>): string {
  return [configStamp, ...Object.values(paths).map(stampOf)].join()
}

export async function vocabularyOf(campaign: CampaignFolder): Promise<Vocabulary> {
  const known = latest.get(campaign)
  if (known && known.stamp === stampOfAll(configStampOf(campaign), known.paths)) return known
  const vocabulary = await readVocabulary(campaign)
  latest.set(campaign, vocabulary)
  return vocabulary
}

async function readVocabulary(campaign: CampaignFolder): Promise<Vocabulary> {
  const problems: string[] = []
  async function attempt<T>(read: () => Promise<T>): Promise<T | null> {
    try {
      return await read()
    } catch (error) {
      problems.push(messageOf(error))
      return null
    }
  }
  // Stamps are taken before the reads, so that a change during them is seen the next time.
  const configStamp = configStampOf(campaign)
  const config = await attempt(() => readCampaignConfig(campaign))
  const paths = referencePaths(campaign, config)
  const stamp = stampOfAll(configStamp, paths)
  const read = async <T>(slot: Slot, parse: (path: string) => Promise<T>): Promise<T | null> =>
    config?.outsidePaths.length && !campaign.mayFollow(paths[slot]) ? null : attempt(() => parse(paths[slot]))

  const members = await read(
    'party',
    async (path) => parseYaml(await readReferenceText(campaign, path), basename(path), partySchema).value,
  )
  const senses = await read('glossary', async (path) =>
    parseGlossary(await readReferenceText(campaign, path), basename(path)),
  )
  const overlay =
    config?.bound.spell_catalog === null
      ? null
      : await read('spell_catalog', async (path) =>
          readOverlay(
            await readLimited(campaign.confine(path), limits.overlayBytes, 'an overlay'),
            basename(path),
          ),
        )

  const glossary = lookUpGlossary(senses ?? [])
  const corrected = (name: string): string => glossary.resolveAvoided(name) ?? name
  return {
    members: members ?? emptyParty,
    party: lookUpParty(members ?? emptyParty),
    catalog: overlay?.catalog ?? baseCatalog(),
    corrected,
    spellingsOf(name) {
      const term = glossary.terms.find(({ surface }) => nameKey(surface) === nameKey(corrected(name)))
      return term ? [term.surface, ...term.senses.flatMap(({ avoid }) => avoid)] : [name]
    },
    outsidePaths: config?.outsidePaths ?? [],
    glossary,
    config,
    paths,
    problems,
    stamp,
  }
}

/** The campaign's own profiles. They lose `api_key_env`, or a shared campaign could ask for any secret. */
export async function campaignProfiles(
  campaign: CampaignFolder,
): Promise<{ name: string; profile: ModelProfile }[]> {
  const profiles = (await vocabularyOf(campaign)).config?.config.llm_profiles ?? {}
  return Object.entries(profiles).map(([name, { api_key_env, ...profile }]) => ({ name, profile }))
}
