import { isSpeltAlike } from '../../../../../shared/text/likeness'
import { lettersOf } from '../../../../../shared/text/words'
import { CLASS_FEATURES, ENDS_IN_A_NAME, NOT_NAMES, SCHOOLS, wordSet } from '../../extract/rules/text/lexicon'

/** The official features, traits and feats that players "use" or "cast", beyond those that the extractor knows. */
const FEATURES = `Agonizing Blast, Arcane Deflection, Arcane Shot, Arcane Ward, Armor of Shadows, Aura of Protection,
  Balm of the Summer Court, Blade Flourish, Bladesong, Blessed Strikes, Blood Maledict, Careful Spell, Chronal Shift,
  Commander's Strike, Cosmic Omen, Crimson Rite, Danger Sense, Dark One's Blessing, Dark One's Own Luck,
  Deflect Missiles, Destroy Undead, Destructive Wrath, Devil's Sight, Disarming Attack, Distant Spell,
  Distracting Strike, Divine Fury, Divine Strike, Dread Ambusher, Eldritch Cannon, Eldritch Invocation,
  Eldritch Sight, Eldritch Smite, Emboldening Bond, Empowered Spell, Extended Spell, Extra Attack, Eyes of Night,
  Eyes of the Grave, Fast Hands, Favored Foe, Favored by the Gods, Feline Agility, Fey Ancestry, Fey Presence,
  Fey Step, Fighting Spirit, Flash of Genius, Font of Magic, Form of Dread, Frightful Presence, Fury of the Small,
  Giant's Might, Goading Attack, Great Weapon Master, Guided Strike, Halo of Spores, Hand of Harm, Hand of Healing,
  Harness Divine Power, Heightened Spell, Hidden Step, Horrifying Visage, Hypnotic Gaze, Indomitable,
  Innate Sorcery, Insightful Fighting, Inspiring Leader, Lair Action, Legendary Action, Lucky, Magical Tinkering,
  Manifest Echo, Mantle of Inspiration, Martial Arts, Mask of Many Faces, Menacing Attack, Metamagic,
  Natural Recovery, Nature's Wrath, Necrotic Shroud, Nimble Escape, Pack Tactics, Pact Weapon, Path to the Grave,
  Planar Warrior, Polearm Master, Portent, Precision Attack, Preserve Life, Primal Companion, Primeval Awareness,
  Psychic Blades, Pushing Attack, Quickened Spell, Radiance of the Dawn, Radiant Soul, Relentless Endurance,
  Repelling Blast, Riposte, Sacred Weapon, Savage Attacker, Sculpt Spells, Sentinel, Sharpshooter, Slayer's Prey,
  Spirit Totem, Starry Form, Steady Aim, Steps of Night, Stillness of Mind, Stone's Endurance, Stonecunning,
  Subtle Spell, Symbiotic Entity, Tides of Chaos, Trip Attack, Turn the Unholy, Twinned Spell, Unarmed Strike,
  Unleash Incarnation, Unsettling Words, Vigilant Blessing, War Caster, Warding Flare, Wild Companion, Wild Magic,
  Wrath of the Storm`

/** Tables drop and swap a name's small words, as in "Lay of Hands". */
const gist = (name: string): string => lettersOf(name.replace(/\b(?:the|of|on|by|to)\b/gi, ''))
const FEATURE_GISTS = new Set(
  [...FEATURES.split(/,\s+/), 'Lay on Hands', 'Channel Divinity', 'Step of the Wind'].map(gist),
)

/** What is carried. A name that ends in one of these is an item, unless it is cast. */
const GEAR =
  wordSet(`amulet armor arrow axe backpack bag battleaxe blade book boot bow cloak club crossbow dagger
  dart flail glaive glove greataxe greatsword halberd hammer handaxe helmet javelin key kit knife lantern longbow
  longsword mace map maul necklace pack pick potion quarterstaff rapier ring rod rope scimitar scroll shield
  shortbow shortsword sling spear staff sword tool torch trident wand warhammer weapon whip`)

/** The game's own terms, which are rolled for and used all evening. */
const RULES_TERMS = wordSet(`ability acrobatics action advantage arcana athletics attack bonus charisma check
  component con concentration constitution crit damage dc deception dex dexterity dice die disadvantage feat feature
  feet foot handling health history hit hp initiative insight inspiration intelligence intimidation investigation ki luck
  medicine modifier move movement nature perception performance persuasion plus point proficiency range reaction religion
  rest roll round save saving skill sleight slot speed stealth strength survival throw turn wisdom artificer
  barbarian bard cleric druid fighter monk paladin ranger rogue sorcerer warlock wizard`)

const isAmong = (words: ReadonlySet<string>, word: string): boolean =>
  words.has(word) || words.has(word.replace(/s$/, '')) || words.has(word.replace(/ies$/, 'y'))

const LEAST_LIKENESS_OF_FEATURE = 0.8

/** Whether the name is a class feature's, slightly misheard, or begins as one does. */
export function isFeature(words: readonly string[]): boolean {
  const whole = gist(words.join(' '))
  if ([...FEATURE_GISTS].some((feature) => isSpeltAlike(feature, whole, LEAST_LIKENESS_OF_FEATURE)))
    return true
  return words.some((_, last) => {
    const start = words.slice(0, last + 1).join(' ')
    return CLASS_FEATURES.test(start) || ENDS_IN_A_NAME.test(start) || FEATURE_GISTS.has(gist(start))
  })
}

/** As in "short sword" and "bag of holding". */
export function isGear(words: readonly string[]): boolean {
  const head = words.includes('of') ? words[words.indexOf('of') - 1] : words.at(-1)
  return isAmong(GEAR, head ?? '')
}

export function isRulesTerm(word: string): boolean {
  return isAmong(RULES_TERMS, word) || /\d/.test(word)
}

/** A word such as "spell" or "glance", which names nothing when it stands alone. */
export function isEmptyAlone(word: string): boolean {
  return NOT_NAMES.has(word) || SCHOOLS.has(word) || word.length < 3
}
