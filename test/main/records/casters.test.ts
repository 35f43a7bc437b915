import { describe, expect, test } from 'vitest'
import { isNumberedLabel } from '../../../src/shared/text/speakers'
import { chatter, newCampaign } from '../../support/archivist'

const character = (name: string) => ({ kind: 'character', name })

const toll = (healer: string, thief: string, place = 'toll') => [
  `GM: The keeper of the ${place} leans out of his hut and you all hear the chain rattle.`,
  `${thief}: I keep to the shadows behind the ${place} and watch the road.`,
  `${healer}: I limp up to the ${place} window with my ribs still aching. Can I patch these up?`,
  'GM: Okay, you cast Cure Wounds on yourself.',
  `GM: You feel steadier as you step onto the planks of the ${place}.`,
]

async function addressed(healer = 'SPEAKER_02', thief = 'SPEAKER_01') {
  const campaign = await newCampaign({})
  const id = await campaign.add(toll(healer, thief))
  const plays = (label: string, name: string, scope = 'all', session = id) =>
    campaign.ask('speaker.assign', { id: session, label, role: character(name), scope })
  await plays(healer, 'Ilse Varrow')
  await plays(thief, 'Brann')
  await campaign.act(id, {
    kind: 'accept',
    ids: [(await campaign.rows(id)).findLast(({ spell }) => spell === 'Cure Wounds')!.id],
  })
  const healers = async () =>
    (await campaign.rows(id)).filter(({ status }) => status === 'accepted').map(({ caster }) => caster.name)
  expect(await healers()).toEqual(['Ilse Varrow'])
  return { campaign, id, plays, healers }
}

describe('an accepted "you cast"', () => {
  test('keeps its person when a new transcript swaps the labels, and follows a correction made there', async () => {
    const { campaign, id, plays, healers } = await addressed()
    await campaign.replace(id, toll('SPEAKER_01', 'SPEAKER_02'))
    expect(await healers()).toEqual(['Ilse Varrow'])
    await plays('SPEAKER_01', 'Wren')
    expect(await healers()).toEqual(['Wren'])
    await campaign.decide(id, 'note', [4], { note: 'Checked.' })
    expect(await healers()).toEqual(['Wren'])
  })

  test('keeps its person when it is joined to a recording with the labels swapped', async () => {
    const { campaign, id, plays } = await addressed()
    const first = await campaign.add(toll('SPEAKER_01', 'SPEAKER_02', 'gate'), 'Session 0.txt')
    await plays('SPEAKER_02', 'Brann', 'all', first)
    await campaign.perform({ kind: 'join', id: first, second: id })
    expect((await campaign.rows(first)).at(-1)).toMatchObject({
      status: 'accepted',
      caster: { name: 'Ilse Varrow' },
    })
  })

  test.each(['onward', 'session', 'all'])('follows its player to another character (%s)', async (scope) => {
    const { campaign, id, plays, healers } = await addressed('zoe', 'tom')
    await plays('zoe', 'Wren', scope)
    expect(await healers()).toEqual(['Wren'])
    await campaign.run(id)
    expect(await healers()).toEqual(['Wren'])
  })
})

test("a name as heard becomes a character's once that is their first name", async () => {
  const campaign = await newCampaign({})
  const id = await campaign.add(['Zoe: We need cover.', 'GM: Ilse casts Fog Cloud over the landing.'])
  await campaign.decide(id, 'accept', [2])
  await campaign.ask('speaker.assign', { id, label: 'Zoe', role: character('Ilse Varrow'), scope: 'all' })
  expect((await campaign.rows(id))[0].caster).toEqual(character('Ilse Varrow'))
})

test('a change of character holds for sessions added or restored later, and for a second label', async () => {
  const campaign = await newCampaign({
    'party.yml': 'characters:\n  - { name: Brann, speakers: [Tom, tom77] }\n',
  })
  const add = (number: number, label: string) =>
    campaign.add([...chatter(2, `week${number}x`), `${label}: I cast Fire Bolt.`], `Session ${number}.txt`)
  const [third, fourth] = [await add(3, 'Tom'), await add(4, 'Tom')]
  await campaign.ask('sessions.delete', { ids: [third] })
  await campaign.ask('speaker.assign', { id: fourth, label: 'Tom', role: character('Kell'), scope: 'onward' })
  await campaign.ask('session.restore', { id: third })
  const ids = [await add(1, 'tom77'), await add(2, 'Tom'), third, fourth, await add(5, 'tom77')]
  expect((await Promise.all(ids.map(campaign.casters))).flat()).toEqual([
    'Brann',
    'Brann',
    'Brann',
    'Kell',
    'Kell',
  ])
})

test('a handle that took its role over from the transcript before is remembered', async () => {
  const { campaign, id } = await addressed()
  await campaign.replace(id, toll('zoe.l', 'UnknownSP7'))
  expect(
    await campaign.casters(await campaign.add(['zoe.l: I cast Bless.', 'UnknownSP7: I cast Sleep.'])),
  ).toEqual(['Ilse Varrow', null])
})

test.each([
  ['Zoe (Ilse Varrow)', 'Ilse Varrow'],
  ['Zoe as Ilse', 'Ilse Varrow'],
  ['Ilse (Zoe)', 'Ilse Varrow'],
  ['Priya [Wren] (she/her)', 'Wren'],
  ['Priya (she/her)', null],
  ['Priya (Guest)', null],
  ['Priya (iPhone)', null],
])('the label %s fills in who is who with %s', async (label, name) => {
  const campaign = await newCampaign()
  const lines = [0, 1, 2].map((i) => ({
    speaker: label,
    text: `I look under stone ${i}.`,
    start: i,
    end: i + 1,
  }))
  const id = await campaign.add([JSON.stringify({ segments: lines })], 'Session 1.json')
  expect((await campaign.ask('session.view', { id })).speakers).toMatchObject([
    { role: name && character(name) },
  ])
})

test.each(['UnknownSP7', 'Unmatched Speaker', 'Unknown Speaker 2', 'spk_0', 'SPEAKER_02 (part 2)'])(
  "%s is a recogniser's label",
  (label) => expect(isNumberedLabel(label)).toBe(true),
)

test('an everyday word names no creature, and a taught mishearing of several words does', async () => {
  const lines = [
    'Marta: Eating casts Hold Person on you.',
    'Marta: and then mallet sand casts Fog Cloud over the deck',
  ]
  const campaign = await newCampaign()
  const id = await campaign.add(lines)
  expect(await campaign.casters(id)).toEqual([null, null])
  await campaign.ask('glossary.edit', { kind: 'avoid', surface: 'Maelisande', heard: 'mallet sand' })
  expect(await campaign.casters(id)).toEqual([null, 'Maelisande'])
})
