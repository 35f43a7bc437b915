import { omit } from 'es-toolkit'
import { type HomebrewFacts, statedFacts } from '../../../shared/contracts/homebrew-facts'
import { type OverlayCatalog, type OverlaySpell, RULESET } from '../../../shared/contracts/overlay'
import { type DraftSpell, parseDraft, withSpells } from '../../../shared/contracts/overlay-draft'
import type { OutputOf } from '../../../shared/ipc'
import type { Offer } from '../../../shared/ipc/catalog-requests'
import { spellingLikeness } from '../../../shared/text/likeness'
import { nameKey } from '../../../shared/text/names'
import { soundLikeness, soundOf } from '../../../shared/text/sounds'
import { campaignDetails } from '../../campaign/details'
import type { CampaignFolder } from '../../campaign/folder'
import { vocabularyOf } from '../../campaign/vocabulary'
import type { Problem } from '../../encoding/problems'
import { ledgerOf } from '../../ledger'
import { composeCatalog, type EffectiveCatalog } from '../../modules/dnd/catalog/compose'
import { SRD_CATALOG_ID } from '../../modules/dnd/catalog/srd'
import { editOverlay } from './overlay-editor'
import { checkDraft, type Saveable } from './overlay-rules'

/** A draft that breaks a rule has no catalog, so the saved one stands in. */
async function catalogOfDraft(
  campaign: CampaignFolder,
  text: string,
): Promise<Pick<Saveable, 'catalog' | 'titles'>> {
  const checked = checkDraft(text)
  if (checked.ok) return checked.value
  const titles = new Map(parseDraft(text)?.catalogs.map(({ id, source }) => [id, source.title]))
  return { catalog: (await vocabularyOf(campaign)).catalog, titles }
}

export async function catalogEntries(
  campaign: CampaignFolder,
  text: string,
): Promise<OutputOf<'catalog.entries'>> {
  const { catalog, titles } = await catalogOfDraft(campaign, text)
  const { rules } = await campaignDetails(campaign)
  const factsOf = (name: string): OutputOf<'catalog.entries'>[number]['facts'] => {
    const facts = catalog.facts(name, rules?.edition)
    return facts && { level: facts.level, school: facts.school, classes: facts.classes }
  }
  return catalog.entries().map(({ name, aliases, catalogIds }) => ({
    name,
    aliases,
    sources: catalogIds.map((id) => (id === SRD_CATALOG_ID ? 'SRD' : (titles.get(id) ?? id))),
    facts: factsOf(name),
  }))
}

/** What adding each spell would do, by the engine's rules of composition. */
export async function offerSpells(
  campaign: CampaignFolder,
  text: string,
  spells: DraftSpell[],
): Promise<Offer[]> {
  const { catalog } = await catalogOfDraft(campaign, text)
  const spelled = spells.map((spell) => {
    const known = catalog.lookup(spell.name)
    return known !== null && nameKey(known) === nameKey(spell.name) ? { ...spell, name: known } : spell
  })
  const offered = withSpells({ catalogs: [] }, spelled).catalogs[0]?.spells ?? []
  const asCatalog = (id: string, listed: OverlaySpell[]): OverlayCatalog => ({
    id,
    ruleset: RULESET,
    source: { title: id },
    spells: listed,
  })
  // Catalogs are composed in the order of their ids, so each collision falls on the offered spell.
  const composed = composeCatalog([asCatalog('known', catalog.entries()), asCatalog('offered', offered)])
  const problemsOf = offered.map((): Problem[] => [])
  for (const problem of composed.ok ? [] : composed.problems)
    problemsOf[Number(problem.path[3])]?.push(problem)

  return offered.map(({ name, aliases = [], facts: given }, i): Offer => {
    const own = problemsOf[i] ?? []
    const collisions = own.map(({ message }) => message.replace(/\. [^.]*\.$/, '.'))
    if (own.some(({ path }) => path[4] === 'name'))
      return { spell: { name, aliases }, verdict: 'collides', collisions }
    const fresh = aliases.filter(
      (alias, a) => !catalog.lookup(alias) && !own.some(({ path }) => path[5] === a),
    )
    // What is known already stands, and a published spell has every fact.
    const known = Object.keys(catalog.facts(name) ?? {}) as (keyof HomebrewFacts)[]
    const facts = statedFacts(omit(given ?? {}, known))
    const gain = fresh.length > 0 ? 'new_aliases' : facts ? 'new_facts' : 'known'
    const verdict = catalog.lookup(name) === null ? 'new' : gain
    return { spell: { name, aliases: fresh, ...(facts && { facts }) }, verdict, collisions }
  })
}

/** As much as a quarter of the letters and of the sounds. */
const CASTERS_OWN_BONUS = 0.5

/** Every spell's name, the likeliest first: by what was heard, and by what the caster has cast. */
export async function likeliestSpells(
  campaign: CampaignFolder,
  heard: string,
  caster?: string,
): Promise<string[]> {
  const own = new Set(
    caster === undefined
      ? []
      : (await ledgerOf(campaign)).casts.flatMap(({ cast }) =>
          cast.caster.name === caster ? cast.spell : [],
        ),
  )
  return spellsLike((await vocabularyOf(campaign)).catalog, heard, own)
}

/** `own` are the spells that the caster is known to cast. */
export function spellsLike(
  catalog: EffectiveCatalog,
  heard: string,
  own: ReadonlySet<string> = new Set(),
): string[] {
  const said = soundOf(heard)
  const likeness = (form: string): number => {
    const { letters, sounds, skeleton } = soundOf(form)
    const bySound = (soundLikeness(said.sounds, sounds) + spellingLikeness(said.skeleton, skeleton)) / 2
    // A short form, as "Transport" is of Transport via Plants.
    const isShortForm = ` ${nameKey(form)} `.includes(` ${nameKey(heard)} `)
    return spellingLikeness(said.letters, letters) + bySound + Number(isShortForm)
  }
  return catalog
    .entries()
    .map(({ name, aliases }) => ({
      name,
      score: Math.max(...[name, ...aliases].map(likeness)) + (own.has(name) ? CASTERS_OWN_BONUS : 0),
    }))
    .sort((a, b) => b.score - a.score)
    .map(({ name }) => name)
}

export function teachName(
  campaign: CampaignFolder,
  { heard, alias_of }: { heard: string; alias_of: string | null },
): Promise<void> {
  const spell = alias_of === null ? { name: heard } : { name: alias_of, aliases: [heard] }
  return editOverlay(campaign, (draft) => withSpells(draft, [spell]))
}
