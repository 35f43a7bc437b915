import { cpSync } from 'node:fs'
import { join } from 'node:path'
import { channels } from '../../src/shared/ipc/channels'
import { type Desktop, expect, test } from './app'
import { lockCasts, lockScene, text } from './scenes'

test.beforeEach(async ({ app }) => {
  await app.add('lock.txt', text(lockScene))
  await app.expectCasts(lockCasts)
})

/** Records the page's requests from now on. The poll is silenced, so that each is the page's own doing. */
async function recordRequests({ electron }: Desktop) {
  return electron.evaluateHandle(({ ipcMain, BrowserWindow }, channel) => {
    BrowserWindow.getAllWindows()[0]!.webContents.send = () => undefined
    const asked: string[] = []
    // Electron has no public way to listen to a channel that has a handler.
    const handler = ipcMain._invokeHandlers.get(channel)
    ipcMain.removeHandler(channel)
    ipcMain.handle(channel, (event, name, input) => {
      asked.push(name)
      return handler(event, name, input)
    })
    return asked
  }, channels.request)
}

test('a review key updates the list of sessions without asking for the library', async ({ app }) => {
  const asked = await recordRequests(app)
  await app.page.keyboard.press('a')
  await app.click('Sessions')
  await expect(app.page.getByText(`1 of ${lockCasts.length}`)).toBeVisible()
  expect(await asked.jsonValue()).toContain('review.act')
  expect(await asked.jsonValue()).not.toContain('library.view')
})

test('every deleted session can be reached, by scrolling or by key', async ({ app }) => {
  const { page } = app
  const session = join(app.campaign, 'sessions', app.sessionIds()[0]!)
  for (let i = 100; i < 200; i++)
    cpSync(session, join(app.campaign, 'trash', `copy-${i}`), { recursive: true })
  await app.click('Sessions')
  await app.click('Deleted (100)…')
  const options = page.getByRole('option')
  await expect(async () => {
    await options.last().scrollIntoViewIfNeeded()
    expect(await options.count()).toBe(100)
  }).toPass()

  await page.keyboard.press('Escape')
  await app.click('Deleted (100)…')
  for (let i = 0; i < 99; i++) await page.keyboard.press('ArrowDown')
  await page.keyboard.press('Enter')
  await expect.poll(() => app.sessionIds()).toContain('copy-199')
})
