import { cpSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, test } from 'vitest'
import { brief, openCampaign, snapshot } from '../../support/archivist'
import { temporaryFolder } from '../../support/folders'
import { withMoments } from '../../support/keeper'

// The release at d52b42d wrote this campaign, and the rows and the export beside it. They are never written again.
const FIXTURE = join(import.meta.dirname, '../../fixtures/campaign-d52b42d')
const released = (what: string) => JSON.parse(readFileSync(`${FIXTURE}.${what}.json`, 'utf8'))
const [FERRY, TOLL] = Object.keys(released('rows'))

function opened() {
  const root = temporaryFolder()
  cpSync(FIXTURE, root, { recursive: true })
  const campaign = openCampaign(root)
  const rows = async (id: string) =>
    (await campaign.rows(id)).map((row) => `${brief(row)}, ${row.caster.name}`)
  return { campaign, rows }
}

test("the release's campaign shows and exports the same record, and reading it changes no file", async () => {
  const { campaign, rows } = opened()
  for (const [id, expected] of Object.entries(released('rows'))) expect(await rows(id)).toEqual(expected)
  const library = await campaign.ask('library.view')
  expect([library.problems, library.deleted.length]).toEqual([[], 2])

  const path = join(temporaryFolder(), 'record.json')
  await campaign.exportTo(path, 'json')
  const { json_schema, ...record } = released('export')
  expect(JSON.parse(readFileSync(path, 'utf8'))).toMatchObject(record)
  expect(snapshot(campaign.root)).toEqual(snapshot(FIXTURE))
})

test('its decisions are the same once they have been saved in the new format and read again', async () => {
  const { campaign, rows } = opened()
  for (const id of [FERRY, TOLL]) {
    const decided = async () => (await rows(id)).filter((row) => !/unreviewed|suggested/.test(row))
    const before = await decided()
    await campaign.act(id, {
      kind: 'note',
      ids: (await campaign.rows(id)).map((row) => row.id),
      note: 'Seen.',
    })
    await campaign.run(id)
    expect(campaign.read(`sessions/${id}/review.json`)).toContain('notarius.review.v3')
    expect(await decided()).toEqual(before)
  }
})

test('its merge can be taken apart', async () => {
  const { campaign, rows } = opened()
  await campaign.decide(FERRY, 'unmerge', [2])
  expect((await rows(FERRY)).filter((row) => row.includes('Fire Bolt'))).toEqual([
    '2 Fire Bolt unreviewed, Brann Oakes',
    '7 Fire Bolt unreviewed, Brann Oakes',
  ])
})

test('its "you cast" follows a change of character, and its cast by name does not', async () => {
  const { campaign, rows } = opened()
  const role = { kind: 'character', name: 'Wren' }
  await campaign.ask('speaker.assign', { id: FERRY, label: 'Zoë', role, scope: 'onward' })
  expect(await rows(FERRY)).toEqual(
    expect.arrayContaining(['13 Lesser Restoration accepted, Wren', '16 Fog Cloud accepted, Ilse Varrow']),
  )
})

describe('the campaign of d588232', () => {
  const LATER = join(import.meta.dirname, '../../fixtures/campaign-d588232')
  const stored = (what: string) => JSON.parse(readFileSync(`${LATER}.${what}.json`, 'utf8'))
  const [, , PANS] = Object.keys(stored('rows'))
  function copyOf(folder: string) {
    const copy = temporaryFolder()
    cpSync(folder, copy, { recursive: true })
    return copy
  }
  // That release took any model's list for the record, with the lines that the model cited.
  async function trustModels(campaign: ReturnType<typeof openCampaign>) {
    for (const id of Object.keys(stored('rows'))) {
      const { runs, current_run } = await campaign.ask('session.view', { id })
      if (runs.some((run) => run.id === current_run && run.model !== null))
        await campaign.ask('session.chooseReader', { id, reader: 'model' })
    }
  }
  async function expectSameRecord(campaign: ReturnType<typeof openCampaign>) {
    for (const [id, expected] of Object.entries(stored('rows'))) {
      const casts = (await campaign.rows(id)).map((row) => `${brief(row)}, ${row.caster.name}`)
      expect([...casts, ...(await withMoments(campaign).listed(id))]).toEqual(expected)
    }
  }

  test('shows and exports the same record, and reading it changes no file', async () => {
    const campaign = openCampaign(copyOf(LATER))
    await expectSameRecord(campaign)
    expect((await campaign.ask('session.view', { id: PANS })).unfinished).toMatchObject([
      { profile: 'local' },
    ])
    await campaign.exportTo(join(temporaryFolder(), 'examined.json'), 'json')
    expect(snapshot(campaign.root)).toEqual(snapshot(LATER))

    await trustModels(campaign)
    const path = join(temporaryFolder(), 'record.json')
    await campaign.exportTo(path, 'json')
    const { json_schema, ...record } = stored('export')
    expect(JSON.parse(readFileSync(path, 'utf8'))).toMatchObject(record)
  })

  test('keeps its change of character and of edition when that session gets another number and date', async () => {
    const campaign = openCampaign(copyOf(LATER))
    await campaign.ask('session.update', {
      id: PANS,
      details: { title: 'Pans', number: 2.5, date: '2026-03-20' },
    })
    await expectSameRecord(campaign)
  })

  test('has its exported notes brought up to date, with no line twice', async () => {
    const [campaign, vault] = [openCampaign(copyOf(LATER)), copyOf(`${LATER}.vault`)]
    await trustModels(campaign)
    await campaign.exportTo(vault, 'markdown')
    const unmarked = Object.entries(snapshot(vault)).map(([name, text]) => [
      name,
      text.replaceAll(' *(unchecked)*', ''),
    ])
    expect(Object.fromEntries(unmarked)).toEqual(snapshot(`${LATER}.vault`))
  })
})
