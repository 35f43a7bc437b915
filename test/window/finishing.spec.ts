import { expect } from './app'
import { addProfile, chooseModel, test } from './model'
import { cellarScene, lockScene, text } from './scenes'

test('a session is finished with two keys, and the next one opens', async ({ app }) => {
  await app.add('cellar.txt', text(cellarScene))
  await app.add('lock.txt', text([...lockScene, 'GM: Is Hallow in your book, or in mine?']))
  await expect(app.casts.first()).toContainText('I cast Magic Missile at the one')
  await app.page.keyboard.press('s')
  await app.pick('fierball')
  await expect(app.casts.first()).toContainText('Fireball')
  await app.page.keyboard.press('d')
  await expect(app.page.getByRole('checkbox', { name: /Hallow/ })).not.toBeChecked()
  expect(await app.seriousAccessibilityFaults()).toEqual([])
  await app.page.keyboard.press('Enter')
  await expect(app.page.getByRole('heading', { name: 'Cellar' })).toBeVisible()
  await app.click('Sessions')
  await expect(app.button(/^Lock/)).toContainText('Done')
})

test('the queue goes through the campaign by caster and spell', async ({ app }) => {
  await app.add('cellar.txt', text(cellarScene))
  await app.add('lock.txt', text(lockScene))
  await app.click(/^To review/)
  const { keyboard } = app.page
  await app.page.getByRole('button', { name: /^Bless/ }).click()
  await expect(app.page.getByRole('heading', { name: 'Bless, by Bram, 2 times' })).toBeVisible()
  await expect(app.page.getByRole('checkbox')).toHaveCount(2)
  expect(await app.seriousAccessibilityFaults()).toEqual([])
  await keyboard.press('2')
  await expect(app.page.getByRole('button', { name: /Accept 1, reject 1/ })).toBeVisible()
  await keyboard.press('a')
  await expect(app.page.getByText('4 rows in 4 groups')).toBeVisible()
  await keyboard.press('u')
  await expect(app.page.getByText('6 rows in 5 groups')).toBeVisible()
})

test('one key accepts what both readers found, and a sentence says whose list stands', async ({
  app,
  server,
}) => {
  await addProfile(app, server)
  await app.add('lock.txt', text(lockScene))
  await chooseModel(app)
  await app.click(/^Send/)
  await expect(app.page.getByText(/small-model found 4 of .* so its list stands/)).toBeVisible()
  await app.casts.first().click()
  await app.page.keyboard.press('g')
  await expect(app.page.getByText('4 reviewed')).toBeVisible()
})
