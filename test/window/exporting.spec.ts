import { readFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { expect, test } from './app'
import { cellarScene, text } from './scenes'

test('an export of notes shows each session beside its note, and remembers a changed row and the options', async ({
  app,
}) => {
  const { page } = app
  await app.add('Session 1 - The cellar.txt', text(cellarScene))
  const found = app.file('Vault/Logs/Session 01 - The Cellar.md', 'We went down.\n')
  const wanted = app.file('Vault/Underground.md', 'It was damp.\n')
  await app.answerDialogs(dirname(wanted))
  await app.menu('export')
  await page.getByRole('radio', { name: /^Markdown/ }).check()
  await page.getByRole('checkbox', { name: /Into my own note/ }).check()
  await app.click('Export…')
  const row = page.getByRole('table', { name: 'Notes' }).getByRole('row', { name: /1\. The cellar/ })
  await expect(row).toContainText('Logs/Session 01 - The Cellar.md')
  await row.getByRole('checkbox').uncheck()
  await expect(row).toContainText('Not exported')
  await row.getByRole('button').click()
  await app.pick('underg')
  await expect(row).toContainText('Underground.md')
  expect(readFileSync(wanted, 'utf8')).toBe('It was damp.\n')
  await app.click('Change 1 note')
  await expect.poll(() => readFileSync(wanted, 'utf8')).toContain('[[Sending]]')
  expect(readFileSync(found, 'utf8')).toBe('We went down.\n')

  await app.relaunch()
  await app.answerDialogs(dirname(wanted))
  await app.menu('export')
  await app.page.getByRole('radio', { name: /^Markdown/ }).check()
  await expect(app.page.getByRole('checkbox', { name: /Into my own note/ })).toBeChecked()
  await app.click('Export…')
  await expect(app.page.getByRole('table', { name: 'Notes' })).toContainText(
    'Underground.mdAlready up to date',
  )
})

test('the players’ page is shown before it is saved, without the reviewer’s notes unless they are ticked', async ({
  app,
}) => {
  const { page } = app
  await app.add('Session 1.txt', text(cellarScene))
  await page.keyboard.press('t')
  await page.getByRole('textbox', { name: 'Note' }).fill('Between ourselves')
  await page.keyboard.press('Enter')
  await app.answerDialogs(join(app.home, 'page.html'))
  await app.menu('export')
  await app.click('Export…')
  const shown = page.frameLocator('iframe').locator('main')
  await expect(shown).toContainText('Sending')
  await expect(shown).not.toContainText('Between ourselves')
  await page.getByRole('checkbox', { name: /my notes/ }).check()
  await expect(shown).toContainText('Between ourselves')
  await app.click('Save…')
  await expect(page.getByText(/^Exported/)).toBeVisible()
  expect(readFileSync(join(app.home, 'page.html'), 'utf8')).toContain('Between ourselves')
})
