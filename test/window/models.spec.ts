import { readdirSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { modelCast } from '../support/model-server'
import { expect } from './app'
import { addProfile, chooseModel, estimate, fillProfile, longSession, MIDDLE_CAST, test } from './model'
import { atticScene, cellarScene, text } from './scenes'

const KEY = 'sk-window-0123456789abcdef'
const allThree = [
  'To review: Magic Missile by Ada',
  'To review: Cure Wounds by Bram',
  'To review: Fog Cloud by Ada',
]

test('a key reaches its server, and neither the disk nor the page', async ({ app, server }) => {
  await fillProfile(app, server, KEY)
  server.script(
    { status: 401, body: { error: { message: `Incorrect API key: ${KEY}` } } },
    { content: { ready: true } },
  )
  await app.click('Test connection')
  await expect(app.page.getByRole('dialog').getByRole('status')).toContainText(/key/i)
  await expect(app.page.getByRole('dialog').getByRole('status')).not.toContainText(KEY)
  await app.click('Test connection')
  await expect(app.page.getByRole('dialog').getByRole('status')).toContainText('Connected')
  await app.click('Save')

  await app.add('long.txt', longSession)
  await chooseModel(app)
  await app.click('Send and run')
  await server.received(5)
  expect(server.requests.map(({ headers }) => headers.authorization)).toEqual(Array(5).fill(`Bearer ${KEY}`))
  expect(
    JSON.stringify(await app.page.evaluate(() => window.notarius.request('profiles.list'))),
  ).not.toContain(KEY)
  await app.quit()
  const files = readdirSync(app.home, { recursive: true, withFileTypes: true }).filter((entry) =>
    entry.isFile(),
  )
  expect(files.filter(({ parentPath, name }) => readFileSync(join(parentPath, name)).includes(KEY))).toEqual(
    [],
  )
})

test('the preview needs no model, follows the catalog, and is what is then sent', async ({ app, server }) => {
  await app.add('long.txt', longSession)
  await app.click('Prompt')
  await expect(app.page.getByRole('status')).toContainText('Request 1 of 3')
  const parts = app.page.locator('.runs_promptPart pre')
  await expect(parts.filter({ hasText: 'Witch Bolt' })).toHaveCount(1)
  writeFileSync(
    join(app.campaign, 'campaign-spells.json'),
    app.read('campaign-spells.json').replace('Witch Bolt', 'Knot of Eels'),
  )
  await expect(parts.filter({ hasText: 'Knot of Eels' })).toHaveCount(1)
  await app.click('Next')
  await expect(parts.last()).toContainText(`[${MIDDLE_CAST}] Bram: I cast Cure Wounds`)
  const previewed = (await parts.allTextContents()).join('')

  await addProfile(app, server)
  await app.click('Sessions')
  await app.click(/Long/)
  await chooseModel(app)
  await expect(estimate(app)).toContainText(new RegExp(`${new URL(server.url).host}.*Requests3TokensAbout`))
  expect(server.requests).toEqual([])
  await app.click('Send and run')
  await server.received(3)
  expect(server.requests.map(({ body }) => body.messages.map(({ content }) => content).join(''))).toContain(
    previewed,
  )
})

for (const interruption of ['Cancel', 'a kill', 'quitting']) {
  test(`casts appear as they are accepted, and after ${interruption} only the rest is asked for`, async ({
    app,
    server,
  }) => {
    await addProfile(app, server)
    await app.add('long.txt', longSession)
    server.hold(({ lines }) => lines.some(({ id }) => id === MIDDLE_CAST))
    await chooseModel(app)
    await app.click('Send and run')
    await expect(app.page.getByRole('list', { name: 'Casts so far' })).toContainText('2 casts so far')
    if (interruption === 'Cancel') await app.click('Cancel')
    else {
      await (interruption === 'a kill' ? app.kill() : app.quit())
      await app.launch()
      await app.click(/Long.*Run interrupted/)
    }
    await expect.poll(() => server.inFlight).toBe(0)

    server.release()
    await app.click('Continue')
    await expect(estimate(app)).toContainText('Requests1, with 2 parts already paid for')
    await app.click('Send and run')
    await app.click('Runs')
    await expect(app.page.getByRole('list', { name: 'Parts' }).getByRole('button')).toHaveText([
      '1Reused',
      '2Read',
      '3Reused',
    ])
    expect(server.requests).toHaveLength(4)
    await app.click('Review')
    await app.expectCasts(allThree)
  })
}

test('a rejected part is explained, and tried again alone once its spell is added', async ({
  app,
  server,
}) => {
  await addProfile(app, server)
  await app.add('long.txt', longSession)
  const unknown = { content: { spell_casts: [modelCast('Salt Lash', MIDDLE_CAST + 5, 'Bram')] } }
  server.scriptUnit(MIDDLE_CAST, unknown, unknown, unknown, unknown)
  await chooseModel(app)
  await app.click('Send and run')
  await expect(app.page.getByText(/1 part of this session couldn’t be read/)).toBeVisible()
  await app.expectCasts([allThree[0], allThree[1], 'Suggested: Salt Lash by Bram', allThree[2]])

  await app.click('See why')
  const rejection = app.page.getByRole('article')
  await expect(rejection).toContainText('a spell that isn’t in your catalog')
  await expect(rejection.getByRole('listitem')).toHaveText(Array(3).fill(/Not in your catalog: “Salt Lash”/))
  await app.click(/^2\s*Unread/)
  await expect(app.page.getByRole('region', { name: /Part 2/ })).toContainText('I cast Cure Wounds')
  await app.click('Add “Salt Lash” to the catalog…')
  await app.page.keyboard.press('Enter')
  await expect(app.page.getByRole('dialog')).toBeHidden()
  await app.click('Try these again…')
  await expect(estimate(app)).toContainText(/Requests1\D/)
  await app.click('Send and run')
  await expect(rejection).toBeHidden()
  expect(server.requests).toHaveLength(6)

  await expect(app.page.getByLabel('Run', { exact: true }).getByRole('option')).toHaveText([
    /with a second try/,
    /small-model · 2 casts/,
    /Offline/,
  ])
  await app.click('Show raw JSON')
  await expect(app.page.getByRole('region', { name: 'Manifest' })).toContainText(/"parent_run_id": "/)
  await app.page.getByLabel('Compare with').selectOption({ index: 2 })
  await expect(app.page.getByRole('region', { name: /Gained/ })).toContainText('Salt Lash')
  await expect(app.page.getByRole('region', { name: /Lost/ })).toContainText('Cure Wounds')
  await expect(app.page.getByRole('row', { name: /Extractor: model/ })).toContainText('small-model')
})

test('re-chunking by scenes shows its cost first, and later runs say whose plan they reuse', async ({
  app,
  server,
}) => {
  await addProfile(app, server)
  await app.add('long.txt', longSession)
  await app.click('Runs')
  await app.click('Re-chunk…')
  await app.page.getByRole('radio', { name: /By scenes/ }).check()
  await app.page.getByRole('radio', { name: /Loopback/ }).check()
  await expect(estimate(app)).toContainText('to find the scenes')
  expect(server.requests).toEqual([])
  await app.click('Send and run')
  await expect(app.page.getByRole('list', { name: 'Parts' })).toContainText('Scene from line 1')

  const sent = server.requests.length
  await app.click('Run again…')
  await app.click('Run offline')
  await expect(app.page.getByText(/a plan made by scenes was already stored/)).toBeVisible()
  expect(server.requests).toHaveLength(sent)
})

test('parts that are too large for the model are sent in pieces, as the estimate says', async ({
  app,
  server,
}) => {
  await fillProfile(app, server)
  await app.page.getByLabel('Context size').fill('6000')
  await app.click('Save')
  await expect(app.page.getByRole('dialog')).toBeHidden()
  await app.add('long.txt', longSession)
  await chooseModel(app)
  await expect(estimate(app)).toContainText('Requests5Tokens')
  await app.click('Send and run')
  await app.click('Runs')
  await expect(app.page.getByRole('region', { name: 'Manifest' })).toContainText('small-model')
  expect(server.requests).toHaveLength(5)
})

test('a batch for spells and moments is sent once, and continued whole after a quit', async ({
  app,
  server,
}) => {
  await addProfile(app, server)
  await app.add('cellar.txt', text(cellarScene))
  await app.add('attic.txt', text(atticScene))
  server.options.answer = ({ prompt }) =>
    prompt.includes('{"moments"') ? { content: { moments: [] } } : undefined
  server.hold()
  await app.click('Sessions')
  await app.page.getByLabel('Select every session').check()
  await app.click('Run with a model…')
  await app.page.getByRole('radio', { name: /Loopback/ }).check()
  await app.page.getByRole('checkbox', { name: 'Have it propose moments too' }).check()
  await expect(estimate(app)).toContainText('Requests4')
  await app.click('Send and run')
  await server.received(1)
  await app.relaunch()
  server.release()
  await app.click('Continue them…')
  await expect(estimate(app)).toContainText('Requests4')
  await app.click('Send and run')
  await server.received(5)
  await expect(app.page.getByRole('region', { name: 'Work under way' })).toBeHidden()
  await expect(app.page.getByText(/didn’t finish|Run interrupted/)).toBeHidden()
})

test('deleting a session stops its run', async ({ app, server }) => {
  await addProfile(app, server)
  await app.add('long.txt', longSession)
  server.hold()
  await chooseModel(app)
  await app.click('Send and run')
  await server.received(1)
  await app.chooseFromMenu('More', /^Delete/)
  await expect.poll(() => server.inFlight).toBe(0)
})
