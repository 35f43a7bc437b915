import { expect } from './app'
import { chooseModel, estimate, fillProfile, longSession, MIDDLE_CAST, test } from './model'

const KEY = 'sk-window-0123456789abcdef'

test('after a restart and a new name, Continue asks for the key and pays only for the rest', async ({
  app,
  server,
}) => {
  await fillProfile(app, server, KEY)
  await app.click('Save')
  await expect(app.page.getByRole('table', { name: 'Models' })).toContainText(/Key/)
  test.skip(await app.page.getByText('Key in the system’s keyring').isVisible(), 'This computer keeps keys.')
  await app.add('long.txt', longSession)
  server.hold(({ lines }) => lines.some(({ id }) => id === MIDDLE_CAST))
  await chooseModel(app)
  await app.click('Send and run')
  await expect(app.page.getByRole('list', { name: 'Casts so far' })).toContainText('2 casts so far')
  await app.quit()
  server.release()

  await app.launch()
  await app.menu('settings')
  await app.click('Edit…')
  await app.page.getByLabel('Name', { exact: true }).fill('Attic')
  await app.click('Save')
  await app.click('Sessions')
  await app.click(/Long.*Run interrupted/)
  await app.click('Continue')
  await expect(app.page.getByRole('radio', { name: /Attic/ })).toBeChecked()
  await expect(estimate(app)).toContainText('2 parts already paid for')
  await expect(app.page.getByRole('button', { name: 'Send and run' })).toBeDisabled()
  await app.page.getByLabel(/API key for/).fill(KEY)
  await app.page.keyboard.press('Enter')
  await app.click('Send and run')
  await server.received(4)
  expect(server.requests.map(({ headers }) => headers.authorization)).toEqual(Array(4).fill(`Bearer ${KEY}`))
})
