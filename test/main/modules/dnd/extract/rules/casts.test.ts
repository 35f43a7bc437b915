import { describe, expect, test } from 'vitest'
import { defaultOverlay } from '../../../../../../src/main/modules/dnd/catalog/books'
import { rulesExtractor } from '../../../../../../src/main/modules/dnd/extract/rules'
import { bare, extract, extractRange, sourceOf, spellsIn } from './extract'

// None of this wording is among the scenes that the weights are trained on.

const CASTS: [kind: string, script: string, spells: string[]][] = [
  [
    'a declaration broken by a pause',
    "Ana: Fine, then I'll cast, uh, / Ana: Moonbeam. / GM: Where does it land?",
    ['Moonbeam'],
  ],
  [
    'a declaration broken by another speaker',
    "Ana: I'm gonna cast / Ben: Hurry up. / Ana: Shatter behind them. / GM: Con saves.",
    ['Shatter'],
  ],
  [
    'a full stop after the verb',
    'Ana: I think I will cast. / Ana: Faerie Fire. / GM: They both roll.',
    ['Faerie Fire'],
  ],
  [
    'a request that is granted',
    'Ana: Could I get a Detect Magic on the altar? / GM: Sure, it hums.',
    ['Detect Magic'],
  ],
  ['a request with an everyday name', 'Ana: Could I get a Guidance on this roll? / GM: Sure.', ['Guidance']],
  ['a spell that is placed', "Ana: Let's put Wall of Fire along the fence. / GM: Okay.", ['Wall of Fire']],
  [
    'a spell added to a hit',
    'GM: Seventeen hits. / Ana: Good, so stack Thunderous Smite on top. / GM: Roll it all.',
    ['Thunderous Smite'],
  ],
  [
    'a name used as a verb',
    "Ana: I'll eldritch blast the one with the horn. / GM: Roll to hit.",
    ['Eldritch Blast'],
  ],
  [
    'a name bent into a verb',
    'Ana: We all disguise ourselves as monks. / GM: The robes look real.',
    ['Disguise Self'],
  ],
  [
    'a name that comes last',
    "Ana: Frost creeps down my arm, and that's my Ray of Frost. / GM: Roll to hit.",
    ['Ray of Frost'],
  ],
  [
    "a name alone, on one's turn",
    "GM: Ana, you're up. / Ana: Guiding Bolt on the priest. / GM: Make the attack.",
    ['Guiding Bolt'],
  ],
  [
    'a blow with a spell',
    "Ana: I'm going to hit the troll with Scorching Ray. / GM: Three attacks.",
    ['Scorching Ray'],
  ],
  ['a short form', "Ana: I'm going to cast Scry on the duke. / GM: He makes a save.", ['Scrying']],
  [
    'a name with a small word added',
    'Ana: I cast Pass Without a Trace on everybody.',
    ['Pass without Trace'],
  ],
  ['a name without its inventor', 'Ana: I cast Earthen Grasp under him.', ["Maximilian's Earthen Grasp"]],
  ['a narrated cast', 'GM: The witch hisses and casts Bane on all of you.', ['Bane']],
  [
    'two spells in a breath',
    'Ana: I cast Misty Step, and then I cast Fire Bolt at her.',
    ['Misty Step', 'Fire Bolt'],
  ],
  [
    'a cast that the game master repeats',
    'Ana: I cast Hold Person. / GM: Okay, you cast Hold Person, and he stiffens.',
    ['Hold Person'],
  ],
  [
    'a cast that is stated twice',
    'Ana: I cast Fireball. / GM: Where? / Ana: I cast Fireball on the wagon.',
    ['Fireball'],
  ],
  [
    'a cantrip, round after round',
    'Ana: I cast Fire Bolt at it. / GM: That misses. Next round. / Ana: I cast Fire Bolt. / GM: Hits, and it is your turn once more. / Ana: I cast Fire Bolt again.',
    ['Fire Bolt', 'Fire Bolt', 'Fire Bolt'],
  ],
  [
    'a lasting spell, once',
    "Ana: I cast Spiritual Weapon by the ogre. / GM: It hits. The ogre misses Ben. Your turn. / Ana: Now I'll use my Spiritual Weapon, six more. / GM: Okay. / Ana: Is my Spiritual Weapon still in reach?",
    ['Spiritual Weapon'],
  ],
  [
    'the spell that replaces another',
    "Ana: I'll cast Sleep. No wait, scratch that, I cast Web instead. / GM: Dex saves.",
    ['Web'],
  ],
  ['a cast after "this time"', 'Ana: This time I cast Ray of Frost.', ['Ray of Frost']],
  ['a cast after "after that"', 'Ana: After that I cast Barkskin.', ['Barkskin']],
  [
    'a cast with an "if" in its purpose',
    'Ana: I cast Detect Magic to see if it glows. / GM: Unfortunately you do not see a thing.',
    ['Detect Magic'],
  ],
  ['a misheard verb', "Ana: I'll cass Fireball on the tents. / GM: Dex saves.", ['Fireball']],
  ['a misheard ending', 'Ana: I cast absorbed elements. / GM: Halve it.', ['Absorb Elements']],
  ['a narrated name used as a verb', 'GM: The necromancer misty steps behind the pillar.', ['Misty Step']],
  [
    'a spell that is brought out',
    "Ana: I'll bust out Spirit Guardians. / GM: Everyone near you saves.",
    ['Spirit Guardians'],
  ],
  [
    'one spell on two named targets',
    'Ana: I cast Cure Wounds on Tuck. / GM: Okay. / Ana: Then I cast Cure Wounds on myself.',
    ['Cure Wounds', 'Cure Wounds'],
  ],
  [
    'a spell dropped before taking cover',
    'Ana: I drop a Fireball and take cover. / GM: Dex saves.',
    ['Fireball'],
  ],
]

const MENTIONS: [kind: string, script: string][] = [
  ['a trait that ends like a spell', 'GM: The lich uses a Legendary Resistance.'],
  ['a mark that is moved', "Ana: Bonus action, Hunter's Mark moves to the ogre. / GM: Okay."],
  ['berries that are shared', 'Ana: I give everyone a Goodberry. / GM: Okay.'],
  ['a target out of sight', "Ana: I cast Hex on him. / GM: You can't see him from there."],
  ['a question on the rules', 'Ana: Say I cast Hold Person, would a goblin count? / GM: It would.'],
  ['a condition', 'Ana: If I cast Thunderwave in here, does the roof fall? / GM: Maybe.'],
  ['an idle wish', 'Ben: Shame nobody brought Feather Fall. / Ana: Yeah.'],
  ['a recap', 'Ana: Remember I cast Mage Armor three rounds back. / GM: Right.'],
  ['a plan', "Ana: I'll cast Locate Object tomorrow. / Ben: Fine."],
  ['a denial', "Ana: I didn't cast Darkness, that was him."],
  ['lost concentration', 'Ana: Rolled a four, there goes Spirit Guardians. / GM: They fade.'],
  ['a refusal', 'Ana: Healing Word too? / GM: Not this turn.'],
  ['a declaration that is refused', "Ana: I cast Counterspell. / GM: You can't, you're too far away."],
  ['a declaration taken back', 'Ana: I cast Lightning Bolt. Oh, never mind, Ben is in the line.'],
  ['a conjured weapon that strikes again', "Ana: I'll hit him with the Spiritual Weapon. / GM: Roll."],
  [
    'a spell too slow for a bonus action',
    'Ana: As a bonus action I cast Fire Bolt. / GM: Fire Bolt is an action.',
  ],
  ['a class feature', 'Ben: I cast Second Wind. / GM: Ha. Roll it.'],
  ['a feature that starts like a spell', 'Ben: I cast Healing Hands on her.'],
  ['a list of what is prepared', 'Ana: Today I have Cure Wounds, Spike Growth and Moonbeam.'],
  [
    'everyday words',
    "Ben: I light the candle, raise my shield and knock. / GM: The light is dim, and silence answers. / Ben: I'll sleep here.",
  ],
  [
    'a change of prepared spells',
    "Ana: Overnight I'm dropping Moonbeam and preparing Spike Growth. / GM: Sure.",
  ],
  ['a spell that is only weighed', "Ana: I'm thinking about using Thunderwave. / GM: Okay."],
  [
    'a second spell that needs concentration',
    'Ana: I cast Moonbeam. / GM: They are both concentration, remember.',
  ],
  [
    'the story of the last session',
    'Ana: Last week we reached the mill. / Ben: In the rain. / Ana: The miller ran. I cast Hold Person on him, and it was a disaster.',
  ],
  ['the other sense of "cast"', 'GM: The lantern casts light across the floor.'],
  ['words that only sound like a name', 'Ben: We use the fire poker and hold the person by the door.'],
]

describe.each([
  ['as written', (script: string) => script],
  ['with no speakers, case or punctuation', bare],
])('%s', (_, written) => {
  test.each(CASTS)('finds %s', async (_, script, spells) => {
    expect(await spellsIn(written(script))).toEqual(spells)
  })

  test.each(MENTIONS)('takes no cast from %s', async (_, script) => {
    expect(await spellsIn(written(script))).toEqual([])
  })
})

describe('misheard names', () => {
  test.each([
    ['i cast fire ball at them', 'Fireball'],
    ['i cast thunder wave', 'Thunderwave'],
    ['i cast fairy fire on the bushes', 'Faerie Fire'],
    ['i cast cure wombs on him', 'Cure Wounds'],
    ['i cast shield of fate on myself', 'Shield of Faith'],
    ['i cast press the digitation', 'Prestidigitation'],
    ['i cast thumb a turgy', 'Thaumaturgy'],
    ['i cast which bolt', 'Witch Bolt'],
    ['i cast vicious mercury on him', 'Vicious Mockery'],
    ['i cast some burst', 'Sunburst'],
    ['i cast made hand', 'Mage Hand'],
    ['i cast protect magic on the chest', 'Detect Magic'],
    ['i cast goal of the dead on her', 'Toll the Dead'],
    ["i'll use eldridge blast on the left one", 'Eldritch Blast'],
  ])('"%s" is %s', async (line, spell) => {
    expect(await spellsIn([line])).toEqual([spell])
  })

  test('a likeness with no sign of casting is no cast', async () => {
    expect(await spellsIn(['the fairy fire story was about a shield of fate'])).toEqual([])
  })

  test('a line that spells out one name is not cited for another like it', async () => {
    const { casts } = await extract(['Ana: I cast Fire Bolt.', 'GM: It misses.', 'Ana: I cast Fireball.'])
    expect(
      casts.map(({ spell, source_refs }) => [spell, source_refs[0].start_unit_id, source_refs.length]),
    ).toEqual([
      ['Fire Bolt', 1, 1],
      ['Fireball', 3, 1],
    ])
  })

  test('a high spell in a session of low ones is only suggested', async () => {
    const low = ['Bless', 'Guiding Bolt', 'Fog Cloud', 'Misty Step', 'Mage Armor', 'Faerie Fire']
    const { casts, suggestions } = await extract([...low, 'Heal'].map((spell) => `Ana: I cast ${spell}.`))
    expect(casts.map(({ spell }) => spell)).toEqual(low)
    expect(suggestions).toMatchObject([{ spell: 'Heal', why: expect.stringContaining('far above') }])
  })

  test('a name is not swallowed by the word before it', async () => {
    expect(await spellsIn('Ana: I will use Eldritch Blast on it. / GM: Roll.')).toEqual(['Eldritch Blast'])
  })

  test.each([
    ['I cast Fairy fire.', 'Fairy fire'],
    ['I cast Scry on the duke.', 'Scry'],
    ['I cast faerie fire.', undefined],
  ])('the cast in "%s" was heard as %s', async (line, heard) => {
    expect((await extract([line])).casts.map((cast) => cast.heard)).toEqual([heard])
  })

  test('the reason says what was heard', async () => {
    const { casts } = await extract(['I cast fairy fire.'])
    expect(casts[0].why).toContain('"fairy fire" sounds like Faerie Fire')
  })
})

describe('homebrew', () => {
  const homebrew = [
    "Žofia's Éclair",
    'Ash, Bone and Salt',
    "St. Orla's Bell",
    'Rain',
    'Ox Strength',
    'Mark of the 9 Winds',
    'Огонь',
    'Fire Bolt Volley',
    'It Hungers',
  ]

  test.each(homebrew)('a plain cast of %s is found', async (name) => {
    expect(await spellsIn(`Ana: I cast ${name} on the gate. / GM: It groans.`, { homebrew })).toEqual([name])
    expect(await spellsIn(bare(`I cast ${name} on the gate.`), { homebrew })).toEqual([name])
  })

  test('accents and apostrophes may be left out', async () => {
    expect(await spellsIn('Ana: I cast zofias eclair.', { homebrew })).toEqual(["Žofia's Éclair"])
  })

  test('a name that is a common word is no cast in ordinary speech', async () => {
    expect(
      await spellsIn("Ana: I think it'll rain. / GM: The rain hits the roof. Make a save.", { homebrew }),
    ).toEqual([])
  })

  test.each([
    'Tide Lash',
    'Frost Lance',
    'Light Lance',
    'Wall of Bees',
    "Mira's Quiet Door",
    'Fire Whip',
    'Fire Blast',
  ])('the unknown name %s is a suggestion, and no other spell', async (heard) => {
    const { casts, suggestions } = await extract(`Ana: I cast ${heard} at the guard. / GM: Roll.`)
    expect(casts).toEqual([])
    expect(suggestions).toMatchObject([{ spell: null, heard, caster: 'Ana' }])
  })

  test.each(['I cast a spell.', 'I cast a glance at the door.', 'I cast Second Wind.'])(
    '"%s" suggests no unknown spell',
    async (line) => expect((await extract(`Ana: ${line}`)).suggestions).toEqual([]),
  )
})

test('with the SRD alone, no other published name is taken for one of its spells', async () => {
  const extractor = await rulesExtractor.build({ options: {}, references: {} })
  const names = defaultOverlay().catalogs.flatMap(({ spells }) => spells.map(({ name }) => name))
  const mistaken = []
  for (const name of names.filter((each) => each !== 'Divine Smite')) {
    const { casts, suggestions } = await extractRange(extractor, sourceOf(`Ana: I cast ${name}.`), 1, 1, 1)
    if (casts.length > 0 || suggestions[0]?.spell !== null) mistaken.push(name)
  }
  expect(names.length).toBeGreaterThan(100)
  expect(mistaken).toEqual([])
})

test("a recogniser's loop is one cast", async () => {
  expect(await spellsIn(Array(7).fill('I cast Sacred Flame again, it hits.'))).toEqual(['Sacred Flame'])
  expect(await spellsIn(['i cast bless '.repeat(9)])).toEqual(['Bless'])
})

test('a doubtful mention is a suggestion, with the reason for the doubt', async () => {
  const { casts, suggestions } = await extract('Ana: I could cast Spike Growth there. / GM: Okay.')
  expect(casts).toEqual([])
  expect(suggestions).toMatchObject([
    { spell: 'Spike Growth', why: expect.stringContaining('only an option') },
  ])
})

test('a cast says why it was taken', async () => {
  const { casts } = await extract('Ana: I cast Sacred Flame. / GM: He makes a dexterity saving throw.')
  expect(casts[0].why).toBe('Declared with "I cast"; the game master then spoke of a save.')
})

test.each([
  ['Ana: I cast Cure Wounds at third level.', [3]],
  ['Ana: I cast a 4th-level Fireball.', [4]],
  ['Ana: I cast Magic Missile, level two.', [2]],
  ['Ana: I cast Shatter. / GM: What level? / Ana: Third level.', [3]],
  ['Ana: I cast Fire Bolt at the second one.', [null]],
  ['Ana: I cast Misty Step and then I cast Shatter at fifth level.', [null, 5]],
  ['Ana: I cast Shatter at fifth level and I cast Misty Step.', [5, null]],
])('the slot level of "%s" is %j', async (script, levels) => {
  expect((await extract(script)).casts.map(({ level }) => level)).toEqual(levels)
})

test.each([
  ['2024', 'I use Divine Smite on it.', ['Divine Smite']],
  ['2014', 'I cast Divine Smite on it.', []],
  [undefined, 'I use Divine Smite on it.', []],
  [undefined, 'I cast Divine Smite on it.', ['Divine Smite']],
] as const)('under the rules of %s, "%s" gives %j', async (rules, line, spells) => {
  expect(await spellsIn(`Ana: ${line} / GM: Roll the damage.`, { rules })).toEqual(spells)
})
