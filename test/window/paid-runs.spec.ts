import { expect } from './app'
import { addProfile, chooseModel, estimate, longSession, MIDDLE_CAST, test } from './model'
import { atticScene, cellarScene, text } from './scenes'

test('a session that is read already can be read afresh, and an old failure goes', async ({
  app,
  server,
}) => {
  await addProfile(app, server)
  await app.add('long.txt', longSession)
  server.options.answer = { status: 401 }
  await chooseModel(app)
  await app.click('Send and run')
  await expect(app.page.getByRole('alert')).toContainText('needs a key')
  server.options.answer = undefined
  await app.click('Continue')
  await app.click('Send and run')
  await expect(app.page.getByRole('region', { name: 'Work under way' })).toBeHidden()

  await chooseModel(app)
  await expect(estimate(app)).toContainText(/every part is already read$/)
  await app.page.getByRole('checkbox', { name: /Untick for a fresh reading/ }).click()
  await expect(estimate(app)).toContainText('Requests3Tokens')
  const sent = server.requests.length
  await app.click('Send and run')
  await server.received(sent + 3)
})

test('runs begun with different models are each continued with their own', async ({ app, server }) => {
  await addProfile(app, server)
  const profile = { base_url: server.url, model: 'large-model' }
  await app.page.evaluate((saved) => window.notarius.request('profiles.save', saved as never), {
    name: 'Larger',
    replaces: null,
    key: null,
    profile,
  })
  server.hold()
  await app.add('cellar.txt', text(cellarScene))
  await chooseModel(app)
  await app.click('Send and run')
  await server.received(1)
  await app.add('attic.txt', text(atticScene))
  await chooseModel(app, /Larger/)
  await app.click('Send and run')
  await app.click('Cancel all')
  server.release()

  await app.click('Sessions')
  await expect(app.button('Continue those with Loopback…')).toBeVisible()
  await app.click('Continue those with Larger…')
  await expect(estimate(app)).toContainText('Requests1Tokens')
  await app.click('Send and run')
  await expect(app.page.getByText('Run interrupted')).toHaveCount(1)
  await server.received(2)
  expect(server.requests.map(({ body }) => body.model)).toEqual(['small-model', 'large-model'])
})

test('the Moments tab tells of a part that went unread, and asks for it alone', async ({ app, server }) => {
  await addProfile(app, server)
  await app.add('long.txt', longSession)
  server.options.answer = { content: { moments: [] } }
  server.scriptUnit(MIDDLE_CAST, ...Array(3).fill({ content: { moments: 'none' } }))
  await app.page.getByRole('navigation', { name: 'Session' }).getByRole('button', { name: 'Moments' }).click()
  await app.click('Propose with a model…')
  await app.page.getByRole('radio', { name: /Loopback/ }).check()
  await app.click('Send and run')
  const notice = app.page.getByText(/couldn’t read 1 part, so moments may be missing/)
  await expect(notice).toBeVisible()
  await app.click('Try these again…')
  await app.click('Send and run')
  await expect(notice).toBeHidden()
  expect(server.requests).toHaveLength(6)
})
