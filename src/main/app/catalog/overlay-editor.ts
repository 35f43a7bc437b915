import { basename, relative, sep } from 'node:path'
import { isEqual, upperFirst } from 'es-toolkit'
import { parseDocument } from 'yaml'
import { messageOf, NotariusError } from '../../../shared/contracts/errors'
import type { Draft, DraftCheck } from '../../../shared/ipc/catalog-requests'
import { factsFileOf, type NamedFacts } from '../../../shared/contracts/homebrew-facts'
import { draftText, type OverlayDraft, parseDraft } from '../../../shared/contracts/overlay-draft'
import { type CampaignConfig, readCampaignConfig } from '../../campaign/config'
import type { CampaignFolder } from '../../campaign/folder'
import { draftFormat } from '../../campaign/formats'
import { layout } from '../../campaign/layout'
import { readReferenceText } from '../../campaign/reference-files'
import { vocabularyOf } from '../../campaign/vocabulary'
import { digestOf } from '../../encoding/digest'
import { listProblems } from '../../encoding/problems'
import { YamlEditor } from '../../encoding/yaml-editor'
import { parseHomebrewFacts } from '../../modules/dnd/catalog/homebrew-facts'
import { unlessMissing } from '../../storage/read'
import { jsonText, removeFile } from '../../storage/write'
import { affectedBy } from './affected-casts'
import { joinFacts } from './draft-facts'
import { checkDraft, type Saveable } from './overlay-rules'

type DraftView = Draft & { check: DraftCheck }

interface SavedCatalog extends Draft {
  overlayText: string
  facts: NamedFacts[]
  /** The facts that the draft has no spell for. */
  unplaced: NamedFacts[]
}

/** The overlay on disk, broken or not, with its spells' facts, as a draft that hasn't changed them yet. */
async function savedOverlay(campaign: CampaignFolder): Promise<SavedCatalog> {
  const { spell_catalog: path, spell_facts: factsPath } = (await vocabularyOf(campaign)).paths
  const text = await readReferenceText(campaign, path)
  if (Number(/"notarius\.dnd\.spell-catalog-overlay\.v(\d+)"/.exec(text)?.[1]) > 1) {
    throw new NotariusError(
      'newer_version',
      `${basename(path)} is from a newer Notarius. Update Notarius to edit it.`,
    )
  }
  const factsText = await readReferenceText(campaign, factsPath)
  const facts = factsText === '' ? [] : parseHomebrewFacts(factsText, basename(factsPath))
  return {
    ...joinFacts(text || draftText(), facts),
    base: digestOf(text + factsText),
    overlayText: text,
    facts,
  }
}

export async function storedDraft(campaign: CampaignFolder): Promise<Draft | null> {
  try {
    return await unlessMissing(campaign.read(campaign.path(layout.catalogDraft), draftFormat))
  } catch (error) {
    if (!(error instanceof NotariusError) || error.code === 'newer_version') throw error
    throw new NotariusError(error.code, `${messageOf(error)} Mend it, or move it away, to edit the catalog.`)
  }
}

async function storeDraft(campaign: CampaignFolder, draft: Draft | null): Promise<void> {
  // One that can't be read is left as it is.
  await storedDraft(campaign)
  const path = campaign.confine(campaign.path(layout.catalogDraft))
  if (draft) await campaign.write(path, draftFormat, { text: draft.text, base: draft.base })
  else await removeFile(path)
}

export async function openDraft(campaign: CampaignFolder): Promise<DraftView> {
  const { text, base } = (await storedDraft(campaign)) ?? (await savedOverlay(campaign))
  return { text, base, check: await judge(campaign, { text, base }) }
}

export async function keepDraft(campaign: CampaignFolder, draft: Draft): Promise<DraftCheck> {
  await campaign.locked('references', async () => {
    // Whatever is wrong with the overlay, the draft is kept.
    const saved = await savedOverlay(campaign).catch(() => null)
    await storeDraft(campaign, draft.text === saved?.text ? null : draft)
  })
  return judge(campaign, draft)
}

export async function discardDraft(campaign: CampaignFolder): Promise<DraftView> {
  await campaign.locked('references', () => storeDraft(campaign, null))
  return openDraft(campaign)
}

export async function saveDraft(
  campaign: CampaignFolder,
  draft: Draft & { overwrite: boolean },
): Promise<DraftView> {
  await campaign.locked('references', async () => {
    // First, so that a save which fails loses nothing.
    await storeDraft(campaign, draft)
    const saved = await savedOverlay(campaign)
    if (!draft.overwrite && draft.base !== saved.base) {
      throw new NotariusError(
        'outdated',
        'The catalog file was changed elsewhere while you edited it. Nothing was saved.',
      )
    }
    const { hasEmptyCatalogs } = await publish(campaign, draft.text, saved)
    const { base } = await savedOverlay(campaign)
    await storeDraft(campaign, hasEmptyCatalogs ? { text: draft.text, base } : null)
  })
  return openDraft(campaign)
}

/** Changes the saved overlay at once, and to a draft as well, so that saving that later doesn't undo it. */
export function editOverlay(
  campaign: CampaignFolder,
  change: (draft: OverlayDraft) => OverlayDraft,
): Promise<void> {
  const edited = (text: string): string | null => {
    const draft = parseDraft(text)
    return draft && draftText(change(draft))
  }
  return campaign.locked('references', async () => {
    const [saved, draft] = [await savedOverlay(campaign), await storedDraft(campaign).catch(() => null)]
    const text = draft?.base === saved.base ? edited(draft.text) : null
    await publish(campaign, edited(saved.text) ?? saved.text, saved)
    if (text !== null) await storeDraft(campaign, { text, base: (await savedOverlay(campaign)).base })
  })
}

/** In an order that never leaves the config naming a file which isn't there. */
async function publish(campaign: CampaignFolder, text: string, saved: SavedCatalog): Promise<Saveable> {
  const checked = checkDraft(text)
  if (!checked.ok) {
    throw new NotariusError(
      'bad_overlay',
      listProblems(checked.problems, ({ message }) => `The catalog wasn't saved. ${upperFirst(message)}`),
    )
  }
  const { overlayText, facts } = checked.value
  const config = await readCampaignConfig(campaign)
  const path = campaign.confine((await vocabularyOf(campaign)).paths.spell_catalog)
  const isBound = config.bound.spell_catalog !== null
  if (overlayText !== null) {
    // A change of facts alone leaves the overlay's bytes, on which a model's checkpoints rest.
    const isSame =
      facts.length + saved.facts.length > 0 && isEqual(parseDraft(overlayText), parseDraft(saved.overlayText))
    if (!isSame) await campaign.writeRaw(path, overlayText)
    if (!isBound) await bindOverlay(campaign, config, path)
  } else {
    if (isBound) await bindOverlay(campaign, config, null)
    // A file of the owner's own naming may serve other campaigns, and ours may serve another pipeline.
    const isStillNamed = (await readReferenceText(campaign, campaign.path(layout.config))).includes(
      layout.overlay,
    )
    if (path === campaign.path(layout.overlay) && !isStillNamed) await removeFile(path)
  }
  const unplaced = saved.unplaced.filter(({ name }) => !facts.some((each) => each.name === name))
  if (!isEqual([...facts, ...unplaced], saved.facts))
    await writeFacts(campaign, config, [...facts, ...unplaced])
  return checked.value
}

async function writeFacts(
  campaign: CampaignFolder,
  config: CampaignConfig,
  facts: NamedFacts[],
): Promise<void> {
  const path = campaign.confine((await vocabularyOf(campaign)).paths.spell_facts)
  if (facts.length === 0 && config.bound.spell_facts === null) await removeFile(path)
  else await campaign.writeRaw(path, jsonText(factsFileOf(facts)))
}

/** Null unbinds the slot. The config keeps its comments. */
async function bindOverlay(
  campaign: CampaignFolder,
  { pipelineId, laneId }: CampaignConfig,
  path: string | null,
): Promise<void> {
  const configPath = campaign.path(layout.config)
  const text = await readReferenceText(campaign, configPath)
  const config = new YamlEditor(parseDocument(text), text)
  const pipeline = ['pipelines', pipelineId]
  const lane = [...pipeline, 'artifacts', laneId]
  const extract = [...lane, 'extract']
  for (const holder of [pipeline, lane, extract]) {
    const binding = [...holder, 'references', 'spell_catalog']
    if (config.crossesAlias(binding)) {
      throw new NotariusError(
        'bad_config',
        `${layout.config} shares its references through a YAML alias. Change spell_catalog in a text editor.`,
      )
    }
    config.take(binding)
  }
  if (path !== null) {
    const way = relative(campaign.root, path).replaceAll(sep, '/')
    config.set([...extract, 'references', 'spell_catalog'], `./${way}`)
  }
  await campaign.writeRaw(configPath, config.toText())
}

async function judge(campaign: CampaignFolder, { text, base }: Draft): Promise<DraftCheck> {
  const [saved, checked] = [await savedOverlay(campaign), checkDraft(text)]
  const outdated = base !== saved.base
  if (!checked.ok) {
    const problems = checked.problems
      .slice(0, 200)
      .map((problem) => ({ ...problem, path: [...problem.path] }))
    return { problems, affected: [], unsaved: text !== saved.text, outdated }
  }
  const { catalog, overlayText, facts } = checked.value
  const unsaved =
    joinFacts(overlayText ?? draftText(), facts).text !== saved.text ||
    catalog.digest !== (await vocabularyOf(campaign)).catalog.digest
  return { problems: [], affected: unsaved ? await affectedBy(campaign, catalog) : [], unsaved, outdated }
}
