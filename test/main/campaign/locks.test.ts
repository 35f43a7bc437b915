import { EventEmitter, once } from 'node:events'
import { existsSync, readdirSync, readFileSync, rmSync, utimesSync } from 'node:fs'
import { setTimeout as pause } from 'node:timers/promises'
import { expect, test } from 'vitest'
import { CampaignFolder } from '../../../src/main/campaign/folder'
import { removeFile } from '../../../src/main/storage/write'
import { temporaryFolder } from '../../support/folders'

const LOST = { code: 'busy', message: expect.stringMatching(/lock on .* was lost.*Nothing more was saved/) }

test('work whose lock was taken over writes nothing, and leaves the lock to its new owner', async () => {
  const root = temporaryFolder()
  const [sleeper, other] = [new CampaignFolder(root), new CampaignFolder(root)]
  const [file, lock] = [other.path('party.yml'), other.path('.locks', 'references.lock')]
  const events = new EventEmitter()
  const ours = sleeper.locked('references', async () => {
    // As after a sleep, the lock hasn't been refreshed for a long time.
    utimesSync(lock, 0, 0)
    events.emit('asleep')
    await once(events, 'taken over')
    await expect(removeFile(file)).rejects.toMatchObject(LOST)
    await sleeper.writeRaw(file, 'ours')
  })
  await once(events, 'asleep')
  const theirs = other.locked('references', async () => {
    await other.writeRaw(file, 'theirs')
    events.emit('taken over')
    await ours.catch(() => undefined)
    expect(existsSync(lock)).toBe(true)
  })
  await expect(ours).rejects.toMatchObject(LOST)
  await theirs
  expect(readFileSync(file, 'utf8')).toBe('theirs')
  expect(readdirSync(root).sort()).toEqual(['.locks', 'party.yml'])
})

test('work whose lock was deleted writes nothing, and the next work does', async () => {
  const campaign = new CampaignFolder(temporaryFolder())
  const file = campaign.path('party.yml')
  const first = campaign.locked('references', async () => {
    rmSync(campaign.path('.locks'), { recursive: true })
    await campaign.writeRaw(file, 'first')
  })
  await expect(first).rejects.toMatchObject(LOST)
  expect(existsSync(file)).toBe(false)
  await campaign.locked('references', () => campaign.writeRaw(file, 'second'))
  expect(readFileSync(file, 'utf8')).toBe('second')
  expect(readdirSync(campaign.path('.locks'))).toEqual([])
})

test('a takeover by an earlier release, which names no owner, is noticed at the next refresh', async () => {
  const campaign = new CampaignFolder(temporaryFolder())
  const work = campaign.locked('references', async () => {
    utimesSync(campaign.path('.locks', 'references.lock'), 1, 1)
    await pause(3500)
    await campaign.writeRaw(campaign.path('party.yml'), 'ours')
  })
  await expect(work).rejects.toMatchObject(LOST)
}, 15_000)
