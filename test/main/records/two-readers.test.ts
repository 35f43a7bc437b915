import { expect, test } from 'vitest'
import { verdictInWords } from '../../../src/shared/wording/verdict-words'
import { chatter, MODEL, withSession } from '../../support/archivist'
import { modelCast } from '../../support/model-server'

const SPELLS = ['Magic Missile', 'Cure Wounds', 'Fog Cloud', 'Misty Step', 'Hold Person', 'Lightning Bolt']
const LINES = [1, 8, 15, 22, 29, 36]
const UNSAID = 43
const EVENING = [
  ...SPELLS.flatMap((spell, i) => [`Tom: I cast ${spell}.`, ...chatter(6, `road${i}x`)]),
  'Zoë: A ring of cold spreads from my hand across the deck.',
]
const OFFLINE = SPELLS.map((spell, i) => `${LINES[i]} ${spell} unreviewed`)
const found = (count: number) => SPELLS.slice(0, count).map((spell, i) => modelCast(spell, LINES[i], 'Tom'))

async function readByModel(spell_casts: object[], lines = EVENING) {
  const { campaign, id } = await withSession(lines)
  const server = await campaign.useModel()
  server.options.answer = { content: { spell_casts } }
  await campaign.run(id, MODEL)
  const verdict = async () => (await campaign.ask('session.view', { id })).verdict!
  return { campaign, id, server, verdict }
}

test('a model that finds the sure casts stands, and what both found is agreed', async () => {
  const { campaign, id, verdict } = await readByModel([...found(6), modelCast('Ray of Frost', UNSAID, 'Zoë')])
  expect(verdictInWords(await verdict())).toMatch(
    /found (\d) of the campaign’s \1 sure casts, so its list stands/,
  )
  expect(await campaign.briefs(id)).toEqual([...OFFLINE, '43 Ray of Frost unreviewed'])
  const rows = await campaign.rows(id)
  expect(rows.map(({ agreed }) => agreed)).toEqual([true, true, true, true, true, true, false])
  expect(rows.at(-1)?.disagreement).toMatch(/No line there names this spell/)
})

test('a model that misses them takes nothing from the record, the charts or the exports', async () => {
  const { campaign, id, verdict } = await readByModel([...found(1), modelCast('Wish', 3, 'Marta')])
  expect(verdictInWords(await verdict())).toMatch(/found only \d of .* so the offline list stands/)
  expect(await campaign.briefs(id)).toEqual([OFFLINE[0], '3 Wish suggested', ...OFFLINE.slice(1)])
  await campaign.exportTo(campaign.path('out.json'), 'json')
  const { casts } = JSON.parse(campaign.read('out.json')).sessions[0]
  expect(casts.map(({ spell }: { spell: string }) => spell)).toEqual(SPELLS)
})

test('a model that finds everything by calling every line a cast does not stand', async () => {
  const invented = [2, 3, 4, 9, 10, 11, 16].map((line) => modelCast('Wish', line))
  const { campaign, id, verdict } = await readByModel([...found(6), ...invented])
  expect(await verdict()).toMatchObject({ standing: 'offline' })
  expect(await campaign.ask('session.view', { id })).toMatchObject({ casts: 6 })
})

test('while there is too little to judge by, no cast of either reader is lost', async () => {
  const { campaign, id, verdict } = await readByModel(found(1), EVENING.slice(0, 14))
  expect(await verdict()).toMatchObject({ standing: 'both' })
  expect(await campaign.briefs(id)).toEqual(OFFLINE.slice(0, 2))
})

test('a model that gives no usable answer changes nothing, even after a good run', async () => {
  const { campaign, id, server, verdict } = await readByModel([
    ...found(6),
    modelCast('Ray of Frost', UNSAID, 'Zoë'),
  ])
  const before = await campaign.briefs(id)
  await campaign.ask('catalog.teach', { heard: 'Fyrbol', alias_of: 'Fireball' })
  server.options.answer = { content: 'I would rather not.' }
  await campaign.run(id, MODEL)
  expect(verdictInWords(await verdict())).toMatch(/read nothing, so nothing has changed/)
  expect(await campaign.briefs(id)).toEqual(before)
})

test('a cast that cites the wrong lines is shown at the line that names it', async () => {
  const astray = SPELLS.map((spell, i) => modelCast(spell, LINES[i] + 4, 'Tom'))
  const { campaign, id, verdict } = await readByModel(astray)
  expect(await campaign.briefs(id)).toEqual(OFFLINE)
  expect(await verdict()).toMatchObject({ standing: 'model' })
})

test('the user overrules the exam either way, and hands it back', async () => {
  const { campaign, id } = await readByModel(found(1))
  const counted = async (reader: string | null) => {
    await campaign.ask('session.chooseReader', { id, reader })
    return (await campaign.ask('session.view', { id })).casts
  }
  expect([
    await counted('model'),
    await counted('offline'),
    await counted('model'),
    await counted(null),
  ]).toEqual([1, 6, 1, 6])
})

test('an accepted cast stays, whichever list stands', async () => {
  const { campaign, id } = await readByModel(found(1))
  await campaign.decide(id, 'accept', [22])
  await campaign.ask('session.chooseReader', { id, reader: 'model' })
  expect(await campaign.briefs(id)).toContain('22 Misty Step accepted')
})
