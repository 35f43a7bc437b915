import { type ModelServer, startModelServer } from '../support/model-server'
import { type Desktop, expect, test as withApp } from './app'
import { chatter, text } from './scenes'

export const test = withApp.extend<{ server: ModelServer }>({
  // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern.
  server: async ({}, use) => {
    const server = await startModelServer({ models: ['small-model'] })
    await use(server)
    await server.close()
  },
})

/** Long enough for three chunks, with a cast in each. */
export const longSession = text([
  'Ada: I cast Magic Missile at the one with the lantern.',
  ...chatter(220),
  'Bram: I cast Cure Wounds on the ferry boy.',
  ...chatter(220, 300),
  'Ada: I cast Fog Cloud over the whole weir.',
])
export const MIDDLE_CAST = 222

export async function fillProfile(app: Desktop, server: ModelServer, key = '') {
  await app.menu('settings')
  await app.click('Add a model…')
  await app.page.getByLabel('Kind of server').selectOption('Other')
  await app.page.getByLabel('Name', { exact: true }).fill('Loopback')
  await app.page.getByLabel('Address').fill(server.url)
  await app.page.getByLabel('API key').fill(key)
  await app.click('List its models')
  await expect(app.page.getByLabel('Model', { exact: true })).toHaveValue('small-model')
}

export async function addProfile(app: Desktop, server: ModelServer) {
  await fillProfile(app, server)
  await app.click('Save')
  await expect(app.page.getByRole('table', { name: 'Models' })).toContainText('Loopback')
}

export async function chooseModel(app: Desktop, name: RegExp = /Loopback/) {
  await app.click('Run again…')
  await app.page.getByRole('radio', { name }).check()
}

export const estimate = (app: Desktop) => app.page.getByLabel('What would be sent')
