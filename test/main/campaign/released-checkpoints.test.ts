import { cpSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { Agent, type Dispatcher } from 'undici'
import { expect, test, vi } from 'vitest'
import { dispatcherFor } from '../../../src/main/providers/proxy'
import { MODEL, openCampaign } from '../../support/archivist'
import { temporaryFolder } from '../../support/folders'

vi.mock('../../../src/main/providers/proxy')

// The release at d588232 stopped a model's run on this session after the first of its two chunks.
const FIXTURE = join(import.meta.dirname, '../../fixtures/campaign-d588232')
const SESSION = '3-the-salt-pans-26976f'
const RECORDED_ADDRESS = 'http://127.0.0.1:46255/v1'
const MANIFEST = 'checkpoints/dnd-session/auto-208be5ce44f85a67/8b0923acceda1672/extract/spells/manifest.json'

async function unfinishedRun() {
  const root = temporaryFolder()
  cpSync(FIXTURE, root, { recursive: true })
  const campaign = openCampaign(root)
  cpSync(`${FIXTURE}.workspace`, campaign.workspace, { recursive: true })
  // A checkpoint belongs to its server's address, so the profile keeps that and the requests go to this test's server.
  const server = await campaign.useModel({ base_url: RECORDED_ADDRESS })
  const { origin } = new URL(server.url)
  vi.mocked(dispatcherFor).mockImplementation((): Dispatcher =>
    new Agent().compose((send) => (request, handler) => send({ ...request, origin }, handler)),
  )
  const linesSent = () => server.requests.map(({ lines }) => lines.map(({ id }) => id))
  return { campaign, linesSent }
}

test("continuing the last release's unfinished run pays only for the missing part", async () => {
  const { campaign, linesSent } = await unfinishedRun()
  await campaign.run(SESSION, MODEL)
  expect(linesSent()).toEqual([[7, 8, 9]])
  expect(await campaign.ask('session.view', { id: SESSION })).toMatchObject({ unfinished: [], unread: [] })
})

test('answers can be kept from a manifest without answered_by, as d52b42d wrote them', async () => {
  const { campaign, linesSent } = await unfinishedRun()
  const path = join(campaign.workspace, MANIFEST)
  writeFileSync(path, JSON.stringify({ ...JSON.parse(readFileSync(path, 'utf8')), answered_by: undefined }))
  await campaign.ask('catalog.teach', { heard: 'Fyrbol', alias_of: 'Fireball' })
  await campaign.run(SESSION, { ...MODEL, keep_answers: true })
  expect(linesSent()).toEqual([[7, 8, 9]])
})
