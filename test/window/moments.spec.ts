import { expect, test } from './app'
import { lockScene, text } from './scenes'

test('a moment whose lines are gone is moved to the selected ones', async ({ app }) => {
  const { page } = app
  const said = 'Ada: Underneath yonder barnacled hatch glitters somebody’s forgotten astrolabe.'
  await app.add('lock.txt', text([said, ...lockScene]))
  const transcript = page.getByRole('region', { name: 'Transcript' })
  const tab = (name: string) =>
    page.getByRole('navigation', { name: 'Session' }).getByRole('button', { name })
  await transcript.getByText(/barnacled/).click()
  await page.keyboard.press('o')
  await page.getByLabel('Who', { exact: true }).fill('The astrolabe')
  await page.keyboard.press('Enter')
  await expect(page.getByRole('dialog')).toBeHidden()
  await app.drop(app.file('cleaned.txt', text(lockScene)))
  await app.click('Replace its transcript')
  await expect(transcript).not.toContainText('barnacled')
  await tab('Moments').click()
  await expect(page.getByRole('article')).toContainText('No longer fits')
  await tab('Review').click()
  await transcript.getByText(/three smugglers/).click()
  await app.click('Move a moment here…')
  await app.pick('astro')
  await tab('Moments').click()
  await expect(page.getByRole('article')).toContainText('three smugglers')
})
