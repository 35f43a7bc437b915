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

test('the queue keeps its place and its ticks over a look at a session, and ends in the sweep', async ({
  app,
}) => {
  await app.add('cellar.txt', text([...cellarScene, 'GM: Is Hallow in your book, or in mine?']))
  const { keyboard } = app.page
  await app.click(/^To review/)
  await app.click(/^Bless/)
  await expect(app.page.getByRole('checkbox', { name: /Bless/ })).toBeChecked()
  await keyboard.press('1')
  await app.click('Cellar')
  await app.click('Back to the queue')
  await expect(app.page.getByRole('checkbox', { name: /Bless/ })).not.toBeChecked()
  await keyboard.press('a')
  await expect(app.page.getByRole('checkbox', { name: /Sending/ })).toBeChecked()
  await keyboard.press('a')
  await app.click('Finish the sessions')
  await app.expectCasts(['Accepted: Sending by Ada', 'Rejected: Bless by Bram'])
  await keyboard.press('d')
  await expect(app.page.getByRole('checkbox', { name: /Hallow/ })).toBeVisible()
  for (const key of ['ArrowDown', 'Space', 'Enter']) await keyboard.press(key)
  await expect(app.button(/^Cellar/)).toContainText(/2 casts.*Done/)
})

test('the queue stays on its group when others come before it, and Undo leads back', async ({ app }) => {
  await app.add('cellar.txt', text(cellarScene))
  await app.add('lock.txt', text(lockScene))
  const { keyboard } = app.page
  await app.click(/^To review/)
  await app.click(/^Magic Missile/)
  await expect(app.page.getByRole('checkbox', { name: /Magic Missile/ })).toBeVisible()
  await keyboard.press('r')
  await expect(app.page.getByText('5 rows in 4 groups')).toBeVisible()
  await app.click(/^Cure Wounds/)
  await app.menu('undo')
  await expect(app.page.getByText('6 rows in 5 groups')).toBeVisible()
  await expect(app.page.getByRole('checkbox', { name: /Cure Wounds/ })).toBeVisible()
  await keyboard.press('a')
  await expect(app.page.getByText('5 rows in 4 groups')).toBeVisible()
  await keyboard.press('Home')
  await keyboard.press('u')
  await expect(app.page.getByRole('checkbox', { name: /Cure Wounds/ })).toBeVisible()
})

test('a character’s sheet keeps a spell that they never have out of the record', async ({ app }) => {
  await app.add('cellar.txt', text(['GM: The cellar is dark.', 'Ada (Ilse): I cast Sending to reach him.']))
  await app.click('People')
  await app.chooseFromMenu('Change', 'Classes, level and spells…')
  await app.button('Add…').last().click()
  await app.page.keyboard.type('sendign')
  await app.page.keyboard.press('Enter')
  await expect(app.button('Remove Sending')).toBeVisible()
  expect(await app.seriousAccessibilityFaults()).toEqual([])
  await app.click('Save')
  await app.click('Sessions')
  await app.click(/^Cellar/)
  await app.expectCasts(['Suggested: Sending by Ilse'])
})
