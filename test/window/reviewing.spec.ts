import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from './app'
import { cellarScene, chatter, lockCasts, lockScene, text } from './scenes'

test('a whole review is done from the keyboard, and undone', async ({ app }) => {
  await app.add('lock.txt', text(lockScene))
  await app.expectCasts(lockCasts)
  const { keyboard } = app.page
  await keyboard.type('ars')
  await app.pick('darkn')
  await keyboard.press('c')
  await app.pick('Ysolde')
  await keyboard.type('3tover the weir\n')
  await keyboard.press('Shift+A')
  const reviewed = [
    'Accepted: Magic Missile by Ada',
    'Rejected: Cure Wounds level 2 by Bram',
    'Corrected: Darkness level 3 by Ysolde',
    'Accepted: Bless by Bram',
  ]
  await app.expectCasts(reviewed)
  await expect(app.page.getByRole('group', { name: 'About this cast' })).toContainText('Note: over the weir')

  await keyboard.type('uuuuuu')
  await keyboard.press('ControlOrMeta+z')
  await app.expectCasts(lockCasts)
  for (let i = 0; i < 7; i++) await keyboard.press('Shift+U')
  await app.expectCasts(reviewed)
})

test('a missed cast is added by selecting its line, and two casts are merged', async ({ app }) => {
  await app.add('lock.txt', text(lockScene))
  const { keyboard } = app.page
  await app.casts.filter({ hasText: 'Bless' }).click()
  for (const key of ['ArrowRight', 'ArrowDown', 'Enter']) await keyboard.press(key)
  await app.pick('ray of frost')
  await app.expectCasts([...lockCasts, 'Added: Ray of Frost by Ada'])

  for (const key of ['Home', 'Space', 'j', 'j', 'Space', 'm']) await keyboard.press(key)
  await app.expectCasts([
    'Corrected: Magic Missile by Ada',
    lockCasts[1],
    lockCasts[3],
    'Added: Ray of Frost by Ada',
  ])
})

test('the caster of many casts is set at once when nobody is named', async ({ app }) => {
  await app.add('plain.txt', text(lockScene.map((line) => line.replace(/^\w+: /, ''))))
  await expect(app.casts).toHaveCount(4)
  await app.page.keyboard.press('ControlOrMeta+a')
  await app.page.keyboard.press('c')
  await app.pick('Ysolde')
  await expect(app.casts.filter({ hasText: 'Ysolde' })).toHaveCount(4)
})

test('casts are filtered and grouped', async ({ app }) => {
  await app.add('lock.txt', text(lockScene))
  await app.page.getByLabel('Order').selectOption('Grouped by caster')
  await app.expectCasts([lockCasts[0], lockCasts[2], lockCasts[1], lockCasts[3]])
  await expect(app.page.locator('.review_castHeading')).toHaveText(['Ada · 2', 'Bram · 2'])
  await app.click('Filter')
  await app.page.getByLabel('Filter by level').selectOption('Level 2')
  await app.expectCasts([lockCasts[1]])
})

test('decisions outlive kill -9, a re-run and a transcript whose lines all moved', async ({ app }) => {
  await app.add('lock.txt', text(lockScene))
  await app.page.keyboard.type('araa')
  const reviewed = [
    'Accepted: Magic Missile by Ada',
    'Rejected: Cure Wounds level 2 by Bram',
    'Accepted: Fog Cloud by Ada',
    'Accepted: Bless by Bram',
  ]
  await app.expectCasts(reviewed)
  await app.kill()
  await app.launch()
  await app.click(/Lock/)
  await app.expectCasts(reviewed)

  await app.click('Run again…')
  await app.click('Run offline')
  await app.click('Runs')
  await expect(app.page.getByLabel('Run', { exact: true }).getByRole('option')).toHaveCount(2)
  await app.click('Review')
  await app.expectCasts(reviewed)

  const better = [...chatter(9, 900), ...lockScene.filter((line) => !line.includes('Fog Cloud'))]
  await app.answerDialogs(app.file('better.txt', text(better)))
  await app.chooseFromMenu('More', /Replace/)
  await app.expectCasts([reviewed[2], reviewed[0], reviewed[1], reviewed[3]])
  await expect(app.page.locator('.review_castHeading').first()).toHaveText('No longer fit the transcript · 1')
  await expect(app.casts.nth(1)).toContainText('line 11')
  await app.casts.first().click()
  await expect(app.page.getByRole('group', { name: 'About this cast' })).toContainText('I cast Fog Cloud')
})

test("a decision that can't be saved says so, and isn't shown as made", async ({ app }) => {
  await app.add('lock.txt', text(lockScene))
  await app.expectCasts(lockCasts)
  const [id] = app.sessionIds()
  writeFileSync(join(app.campaign, 'sessions', id, 'review.json'), '{"schema_version": "notarius.review.v9"}')
  await app.page.keyboard.press('a')
  await expect(app.page.getByRole('region', { name: 'Messages' })).toContainText('from a newer Notarius')
  await app.expectCasts(lockCasts)
  expect(app.read('sessions', id, 'review.json')).toBe('{"schema_version": "notarius.review.v9"}')
})

test('a handle is remembered across sessions and a numbered label is not', async ({ app }) => {
  const numbered = (lines: string[]) => text(lines).replaceAll('Bram:', 'SPEAKER_02:')
  await app.add('session 1.txt', numbered(cellarScene))
  await app.click('Say who is who')
  for (const [label, name] of [
    ['Ada', 'Ysolde'],
    ['SPEAKER_02', 'Corvin'],
  ]) {
    await app.page.getByLabel(`Who is ${label}?`).selectOption('A new character…')
    await app.page.keyboard.type(`${name}\n`)
    await expect(app.page.getByLabel(`Who is ${label}?`)).toHaveValue(`=${name}`)
  }
  await app.click('Review')
  await app.expectCasts(['To review: Sending by Ysolde', 'To review: Bless by Corvin'])

  await app.add('session 2.txt', numbered(lockScene))
  await expect(app.casts).toHaveText([/Ysolde/, /Unknown caster/, /Ysolde/, /Unknown caster/])
  await app.click('Who is who')
  await app.page.getByLabel('Who is Ada?').selectOption('Corvin')
  await app.pick('from this')
  await app.click('Charts')
  await expect(app.page.getByRole('region', { name: 'By caster' }).getByRole('button')).toHaveText([
    'Corvin3',
    'Ysolde1',
    'Unknown caster2',
  ])
})
