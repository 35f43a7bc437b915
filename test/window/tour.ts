import { modelCast, type ModelServer } from '../support/model-server'
import { type Desktop, expect } from './app'
import { chooseModel, estimate, fillProfile } from './model'

/** Walks through every screen of the example campaign, and calls `look` once each is there. */
export async function tour(app: Desktop, server: ModelServer, look: (screen: string) => Promise<void>) {
  const { page } = app
  const at = async (screen: string, sign: string | RegExp) => {
    await expect(page.getByText(sign).first()).toBeVisible()
    await look(screen)
  }
  const dialog = async (screen: string, sign: string | RegExp) => {
    await at(screen, sign)
    await page.keyboard.press('Escape')
  }

  await at('welcome', 'Try the example')
  await app.click('Try the example')
  await expect(app.casts.first()).toBeVisible()
  await page.keyboard.type('aaaa')
  await at('review', '4 reviewed')
  await page.keyboard.press('s')
  await dialog('picker', 'to which spell?')
  await app.click('All keys')
  await dialog('keys', 'Review keys')
  await app.click('Export…')
  await dialog('export', 'The whole campaign')
  await app.click('Who is who')
  await at('who-is-who', 'A numbered label')
  await app.click('Prompt')
  await at('prompt', /Request 1 of/)

  await fillProfile(app, server)
  await at('model', 'The server has 1 model')
  await app.click('Save')
  await at('settings', 'No key')
  await app.click('Sessions')
  await at('sessions', /^4 of/)
  await app.click(/Example session/)
  const unknown = { content: { spell_casts: [modelCast('Gullwing Exit', 290)] } }
  server.scriptUnit(290, unknown, unknown, unknown)
  await chooseModel(app)
  await expect(estimate(app)).toBeVisible()
  await look('run')
  await app.click('Send and run')
  await at('second-opinion', /couldn’t be read/)
  await app.click('See why')
  await at('inspector', 'Attempt 3')
  await page.getByLabel('Compare with').selectOption({ index: 1 })
  await at('comparison', 'What differed')
  await page.getByLabel('Run', { exact: true }).first().selectOption({ index: 1 })
  await app.click('Make current')

  await app.click('Charts')
  await at('charts', 'By school')
  await app.click(/^Wren/)
  await expect(page.getByRole('listitem').first()).toBeVisible()
  await look('chart-rows')
  await app.click('Spellbooks')
  await at('spellbooks', 'First')
  await app.click('People')
  await at('people', 'Played by')
  await app.click('Catalog')
  await at('catalog', 'Acid Splash')
  await app.click('Books')
  await at('books', /Xanathar/)
  await app.click('Homebrew')
  await app.click('Add a spell')
  await app.typeInto('Ember Dart', 'Fire Bolt')
  await at('homebrew', /already the name of Fire Bolt/)
  await app.click('Discard draft')
  await app.click('Glossary')
  await app.click('Orrowmere')
  await at('glossary', /It appears in 1 session/)
  await app.click('Edit…')
  await dialog('term', 'Edit Orrowmere')
  await page.getByRole('searchbox').first().fill('bless')
  await at('search', /newest first/)
  await app.menu('about')
  await dialog('about', 'Wizards of the Coast')
}
