import { expect, test } from './app'
import { cellarScene, text } from './scenes'

test('a heard name becomes a spell by one key, and is then given its level', async ({ app }) => {
  const brew = ['Ada: I cast Brine Whistle.', 'GM: Roll damage for Brine Whistle.', 'Ada: I cast Moon Hook.']
  await app.add('cellar.txt', text([...cellarScene, ...brew]))
  await app.click('Catalog')
  await app.click('Heard at the table')
  const asks = (name: string) => expect(app.page.getByText(`Is “${name}” a spell?`)).toBeVisible()
  await asks('Brine Whistle')
  await app.page.keyboard.press('r')
  await asks('Moon Hook')
  await app.page.keyboard.press('u')
  await asks('Brine Whistle')
  await app.page.keyboard.press('a')
  await expect.poll(() => app.read('campaign-spells.json')).toContain('Brine Whistle')

  await app.click('Homebrew')
  await expect(app.page.getByRole('navigation', { name: 'Catalogs' })).not.toContainText('Xanathar')
  await app.page.getByLabel('Level of Brine Whistle').selectOption('Level 2')
  await app.click('Save')
  await expect(app.page.getByText('Saved', { exact: true })).toBeVisible()
  expect(JSON.parse(app.read('spell-facts.json')).spells).toEqual([{ name: 'Brine Whistle', level: 2 }])
})
