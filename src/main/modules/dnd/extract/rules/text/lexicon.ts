// The English that the extractor knows by rule. All of it is spelt as `WordStream` spells words.

export function wordSet(words: string): ReadonlySet<string> {
  return new Set(words.trim().split(/\s+/))
}

/** From each word to the name of its class. */
export function wordClasses<Class extends string>(
  classes: Record<Class, string>,
): ReadonlyMap<string, Class> {
  const entries = Object.entries(classes) as [Class, string][]
  return new Map(entries.flatMap(([name, words]) => [...wordSet(words)].map((word) => [word, name] as const)))
}

export const CAST_WORDS = wordSet(
  'cast casts casting casted recast recasts recasting upcast upcasts upcasting',
)

export const FILLERS = wordSet(`um uh uhm umm er erm ah eh hmm mm oh just actually really basically literally
  fucking freaking frigging goddamn damn quickly quick immediately also now simply definitely totally please
  instantly quietly subtly silently real ahead go both`)

/** The small words of a name, which people drop, add and swap. */
export const CONNECTIVES = wordSet('a an the of and or with via from to into')

export const DETERMINERS = wordSet(
  'a an the my your his her their its our another that this some those these',
)

export const PREPOSITIONS =
  wordSet(`on at to in into onto upon over under around through toward towards against
  for from with of by as behind between across off up down out near past inside`)

/** Words that can't be part of a name that nobody has told us. */
export const FUNCTION_WORDS: ReadonlySet<string> = new Set([
  ...DETERMINERS,
  ...PREPOSITIONS,
  ...wordSet(`i me you he him she it we us they them myself yourself himself herself itself ourselves and or but
    so if then when while because before after until again is are was were am be been will would can could should
    do does did have has had not no yes yeah okay right here there now too what which who where how why s one
    anything something nothing anyone everyone everybody all any more both first last next instead though well
    like using twice today yet earlier already really just um uh anyway anymore wait sorry please`),
])

export const ORDINALS = new Map(
  ['first 1st one 1', 'second 2nd two 2', 'third 3rd three 3', 'fourth 4th four 4', 'fifth 5th five 5']
    .concat('sixth 6th six 6', 'seventh 7th seven 7', 'eighth 8th eight 8', 'ninth 9th nine 9')
    .flatMap((words, n) => words.split(' ').map((word) => [word, n + 1] as const)),
)

export const SCHOOLS = wordSet(
  'abjuration conjuration divination enchantment evocation illusion necromancy transmutation',
)

/** Published names that are far more often ordinary speech, without their spaces. */
export const EVERYDAY_NAMES =
  wordSet(`aid alarm antipathy awaken bane bless blight blindness blink blur catapult
  catnap ceremony clone command commune compulsion confusion contagion contingency creation darkness darkvision dawn
  daylight deafness disintegrate divination dream earthquake enlarge entangle enthrall fabricate fear fly foresight friends
  frostbite gate grease guidance gust hallow harm haste heal heroism identify immolation imprisonment infestation
  jump knock light maelstrom maze mending message mislead reduce regenerate resistance resurrection sanctuary
  scatter scry seeming sending sequester shatter shield silence sleep slow snare suggestion symbol sympathy teleport
  thunderclap tongues tsunami web weird whirlwind wish antagonize backlash dirge decompose magicweapon magiccircle findtraps
  findthepath timestop holyweapon magicstone moveearth wallofstone walloffire wallofice`)

/** Spells that go on being used, moved or rolled for, turn after turn, with no new cast. */
export const WIELDED = new Set(
  `Arcane Hand, Arcane Sword, Call Lightning, Flame Blade, Flaming Sphere, Grasping Vine, Heat Metal, Hex,
  Hunter's Mark, Mage Hand, Moonbeam, Shadow Blade, Spirit Guardians, Spiritual Weapon, Sunbeam, Telekinesis,
  Unseen Servant, Vampiric Touch, Witch Bolt`.split(/,\s+/),
)

/** What tables call a spell for short. A catalog that lacks the spell, or has the name itself, overrules it. */
export const NICKNAMES: Record<string, readonly string[]> = {
  'Arcane Hand': ['Bigby', "Bigby's Fist"],
  Banishment: ['Banish'],
  'Blindness/Deafness': ['Blind'],
  'Charm Person': ['Charm'],
  'Dominate Person': ['Dominate'],
  'Locate Object': ['Locate Item'],
  'Protection from Energy': ['Acid', 'Cold', 'Fire', 'Lightning', 'Thunder'].map(
    (kind) => `Protection from ${kind}`,
  ),
  'Speak with Animals': ['Talk to Animals', 'Beast Speak'],
  'Speak with Plants': ['Talk to Plants'],
  'Water Walk': ['Walk on Water', 'Water Walking'],
  Guidance: ['Guide'],
  Mending: ['Mend'],
  Sending: ['Send a Message', 'Send Message', 'Send another Message'],
  'Tiny Hut': ["Leomund's Hut", 'Dome'],
  'Find Familiar': ['Summon Familiar', 'Summon my Familiar'],
  'Water Breathing': ['Water Breathe', 'Underwater Breathing'],
  Counterspell: ['Counter'],
  'Create or Destroy Water': ['Create Water', 'Destroy Water'],
  'Create Food and Water': ['Create Food'],
  'Cure Wounds': ['Cure', 'Cure Light Wounds'],
  'Detect Evil and Good': ['Detect Good and Evil', 'Detect Evil', 'Detect Good'],
  'Detect Poison and Disease': ['Detect Poison'],
  'Disguise Self': ['Disguise'],
  'Dispel Magic': ['Dispel'],
  'Greater Restoration': ['Greater Restore'],
  'Hideous Laughter': ["Tasha's Laughter"],
  'Inflict Wounds': ['Inflict'],
  'Lesser Restoration': ['Lesser Restore'],
  'Lightning Bolt': ['Lightning'],
  Invisibility: ['Invisible'],
  'Magnificent Mansion': ['Mansion', "Mordenkainen's Mansion"],
  'Mass Cure Wounds': ['Mass Cure'],
  Prestidigitation: ['Prestidigitate'],
  'Protection from Evil and Good': ['Protection from Good and Evil', 'Protection from Evil'],
  'Purify Food and Drink': ['Purify Food', 'Purify Water'],
  Resurrection: ['Resurrect'],
  Scrying: ['Scry'],
  'Teleportation Circle': ['Teleport Circle', 'Circle of Teleportation'],
  'Transport via Plants': ['Transport', 'Teleport via Plants'],
  'Vicious Mockery': ['Viciously Mock', 'Mockery'],
}

/** Class features, which people "cast" though they are no spells. */
export const CLASS_FEATURES = new RegExp(
  '^(second wind|action surge|rage|reckless|sneak attack|cunning action|uncanny dodge|lay o[nf] hands|' +
    'wild shape|divine (smite|sense|intervention)|smite|channel (of )?divinity|favou?r(ed|ite) foe|' +
    '(quicken|twin)(n?ed)? spell|turn undead|(bardic )?inspiration|cutting words|flurry of blows|' +
    'step of the wind|patient defense|stunning strike|hexblade|vow of enmity|healing hands|' +
    'invoke duplicity|blessing of the trickster|arcane recovery|awakened mind|healing (potion|kit|light)|' +
    'shield (master|bash)|slow fall|starry form|twilight sanctuary|vigilant blessing|' +
    'eyes of (the )?night|hypnotic gaze|fey (presence|step)|giant s might|form of dread|deflect missiles|' +
    'tides of chaos|font of magic|natural recovery|warding flare|song of rest|countercharm|' +
    'breath weapon)\\b',
)

/** Features and traits whose last word is a spell's name. */
export const ENDS_IN_A_NAME = new RegExp(
  '^((legendary|magic|damage|acid|cold|fire|lightning|necrotic|poison|psychic|radiant) resistance|' +
    'twilight sanctuary|(instinctive|fey) charm|spirit shield|(healing|dim|bright) light|' +
    'superior darkvision|(long|high) jump)$',
)

/** What is cast in the ordinary sense, or stands for a spell without naming it. */
export const NOT_NAMES =
  wordSet(`spell spells cantrip cantrips magic ritual thing things stuff level time times
  shadow shadows glance glances look eye eyes gaze doubt net line vote votes iron member members aside away
  bonus action reaction bunch lot few couple several many other same whatever glow`)

/** A thing that someone uses is no spell if its name has one of these: gear, a part of a turn, a skill or a feature. */
export const NOT_POWERS =
  wordSet(`action actions reaction bonus movement move speed turn attack attacks slot slots point points dice die
  ability abilities feature feat skill proficiency expertise spellcasting inspiration luck lucky ki divinity metamagic
  skills powers modifier dash dodge disengage evasion parry riposte sharpshooter rage endurance awareness senses
  extra other free last remaining special new own held innate passive
  sword longsword shortsword greatsword rapier scimitar dagger daggers knife axe greataxe handaxe hammer warhammer mace
  maul club spear javelin glaive halberd quarterstaff bow longbow shortbow crossbow arrow arrows sling weapon
  potion potions kit tools rope torch crowbar lantern bag pouch boots cloak hat armor wand scroll staff ring earring amulet
  hands feet body wings tail teeth claws familiar phone
  strength dexterity constitution intelligence wisdom charisma acrobatics arcana athletics deception history insight
  intimidation investigation medicine nature perception performance persuasion religion stealth survival`)

/** What people say when they break off after "cast", or go on about something else. */
export const ASIDES =
  wordSet(`sure yep yup nope alright cool hang hold let look see feel think guess mean know since whoever whatever
  whichever maybe probably different certain magical`)

/** Words after which a player may name a spell without saying "cast". */
export const WEAK_SIGNS =
  wordSet(`use uses using used will to do doing go with for try throw throws fire shoot
  drop put pop give get launch blast hit action reaction another level ritual just is of`)

/** Words that may stand between a sign of casting and the name. */
export const BEFORE_A_NAME: ReadonlySet<string> = new Set([
  ...FILLERS,
  ...DETERMINERS,
  ...wordSet('spell cantrip level little bonus action reaction ritual like called him her them up off out'),
])

/** How recognisers spell "cast". */
export const MISHEARD_CAST = wordSet('cas cass caste cask kast cost case past pass class cats')
