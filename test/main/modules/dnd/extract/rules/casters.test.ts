import { expect, test } from 'vitest'
import { extract } from './extract'

const party = {
  game_masters: ['Marta'],
  characters: [
    { name: 'Ilse Varrow', speakers: ['Ana'], aliases: ['Ilse'], classes: ['cleric'] },
    { name: 'Tuck', speakers: ['Ben'], classes: ['ranger'] },
    { name: 'Odo', speakers: ['Cai'] },
    { name: 'Pell', speakers: ['Cai'] },
  ],
  creatures: [{ name: 'Grell' }],
}

test("a player's cast is their character's", async () => {
  const { casts } = await extract('Ana: I cast Bless on Tuck.', { party })
  expect(casts).toMatchObject([{ caster: 'Ilse Varrow', speaker: 'Ana', caster_from: 'speaker' }])
})

test("a spell that only an absent player's character can cast is theirs, once they are named", async () => {
  const { casts } = await extract("Marta: Ilse is up. / Ben: I'll cast Sacred Flame on the wolf.", { party })
  expect(casts).toMatchObject([{ spell: 'Sacred Flame', caster: 'Ilse Varrow', speaker: 'Ben' }])
})

test("without a party, a player's cast has their label", async () => {
  const { casts } = await extract('SPEAKER_02: I cast Bless.')
  expect(casts).toMatchObject([{ caster: 'SPEAKER_02', speaker: 'SPEAKER_02', caster_from: 'speaker' }])
})

test.each([
  ['no speaker', 'I cast Bless.'],
  ['a pronoun that points at nobody', 'Marta: She casts Bless.'],
  ['the game master\'s own "I"', 'Marta: I cast Bless.'],
  ['a player with two characters', 'Cai: I cast Bless.'],
])('with %s, the caster is null', async (_, script) => {
  expect((await extract(script, { party })).casts).toMatchObject([{ spell: 'Bless', caster: null }])
})

test.each([
  ['The old priest casts Bane.', 'old priest'],
  ['The captain shouts "Hold them!" and casts Bane.', 'captain'],
  ['The hag glares at Tuck and casts Bane.', 'hag'],
  ['Ilse ducks, and the shaman casts Bane.', 'shaman'],
  ['Morvane is going to cast Bane on you.', 'Morvane'],
  ['the goblin boss steps back and casts bane', 'goblin boss'],
  ['The shaman is limping now. He spits and casts Bane.', 'shaman'],
  ['Last comes Grell. She yawns, and casts Bane.', 'Grell'],
  ['The gate opens. She casts Bane.', null],
  ['Ilse steps up and casts Bane.', 'Ilse Varrow'],
])('in "%s" the caster is %s', async (line, caster) => {
  const { casts } = await extract(`Marta: ${line}`, { party })
  expect(casts).toMatchObject([{ caster, speaker: 'Marta', caster_from: caster && 'named' }])
})

test('the game master may call the caster by name', async () => {
  const script = 'Ana: Go on. / Ben: Ready. / Marta: Ilse, you cast Cure Wounds, and the gash closes.'
  const { casts, suggestions } = await extract(script, { party })
  expect([...casts, ...suggestions]).toMatchObject([{ spell: 'Cure Wounds', caster: 'Ilse Varrow' }])
})

test("a spell that is cast again after another player's is a second cast", async () => {
  const { casts } = await extract(
    'Ana: I cast Guiding Bolt. / Ben: I cast Entangle. / Ana: I cast Guiding Bolt.',
  )
  expect(casts.map(({ spell }) => spell)).toEqual(['Guiding Bolt', 'Entangle', 'Guiding Bolt'])
})

test('a player may speak of their character by name', async () => {
  const { casts } = await extract('Cai: Pell casts Mage Armor.', { party })
  expect(casts).toMatchObject([{ caster: 'Pell', caster_from: 'named' }])
})

test("the game master's retelling is no second cast, with or without a party", async () => {
  const script = 'Ana: I cast Guiding Bolt. / Marta: Ilse casts Guiding Bolt, and the ghoul shrieks.'
  expect((await extract(script, { party })).casts).toMatchObject([{ caster: 'Ilse Varrow' }])
  expect((await extract(script)).casts).toMatchObject([{ caster: 'Ana' }])
})

test('two players who cast one spell are two casts', async () => {
  const { casts } = await extract('Ana: I cast Cure Wounds. / Ben: I cast Cure Wounds too.', { party })
  expect(casts.map(({ caster }) => caster)).toEqual(['Ilse Varrow', 'Tuck'])
})

test('a game master whom no file names is known by how they talk', async () => {
  const narration = Array.from({ length: 60 }, (_, n) => [
    `S0: You follow the passage for ${n} paces, and your torch shows you a door.`,
    'S1: I open it.',
  ]).flat()
  const { casts } = await extract([...narration, 'S0: And now I cast Fear on you.', 'S1: I cast Shatter.'])
  expect(casts.map(({ caster }) => caster)).toEqual([null, 'S1'])
})

test.each(['1st Level Evocation', 'evocation 1'])('a spell card headed "%s" is one cast', async (heading) => {
  const { casts, suggestions } = await extract(
    `Ana: Burning Hands ${heading} Fire fans out. A creature that casts Shield is safe.`,
  )
  expect(casts).toMatchObject([{ spell: 'Burning Hands', caster: 'Ana', why: 'Posted as a spell card.' }])
  expect(suggestions).toEqual([])
})

test('a card that follows its own declaration is the same cast, and a second card is another', async () => {
  const card = 'Ana: Burning Hands evocation 1'
  expect((await extract(['Ana: I cast Burning Hands.', card])).casts).toHaveLength(1)
  expect((await extract([card, 'Marta: Nice.', card])).casts).toHaveLength(2)
})

test("a dice bot's command and its answer are one cast, by the character that it names", async () => {
  const { casts } = await extract(
    'Ana: !cast "burning hands" -l 2 -t GO1 / Bot: Ilse casts Burning Hands! It ends Sleep.',
  )
  expect(casts).toMatchObject([
    {
      spell: 'Burning Hands',
      caster: 'Ilse',
      speaker: 'Ana',
      level: 2,
      source_refs: [{ start_unit_id: 1, end_unit_id: 2 }],
    },
  ])
})

test('a cast that is told to a player keeps their label, and the name that they were called by', async () => {
  const script = 'Ana: Go on. / Ben: Ready. / Marta: Ilse, you cast Cure Wounds, and the gash closes.'
  const { casts, suggestions } = await extract(script, { party })
  expect([...casts, ...suggestions]).toMatchObject([
    { speaker: 'Marta', addressee: 'Ana', caster_heard: 'Ilse' },
  ])
})

test('a named caster is kept as heard, and a speaker who casts has neither field', async () => {
  const { casts } = await extract('Marta: Ilse casts Fog Cloud. / Ben: I cast Entangle.', { party })
  expect(casts.map(({ caster, caster_heard, addressee }) => [caster, caster_heard, addressee])).toEqual([
    ['Ilse Varrow', 'Ilse', undefined],
    ['Tuck', undefined, undefined],
  ])
})
