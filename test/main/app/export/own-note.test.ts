import { expect, test } from 'vitest'
import { newCampaign, SCENE, snapshot } from '../../../support/archivist'
import { temporaryFolder } from '../../../support/folders'

const OURS = 'We crossed with Brann and Ilse Varrow, and burnt a boathouse.\n'
const THEIRS = 'We met Kasimir in Vallaki, and then Ezmerelda came with a Fireball.\n'

async function exportInto(files: Record<string, string>) {
  const campaign = await newCampaign()
  const id = await campaign.add(SCENE, 'Session 4 - The ferry 2026-03-14.txt')
  const vault = temporaryFolder(files)
  const again = async (options = {}) =>
    (await campaign.exportTo(vault, 'markdown', { into_notes: true, ...options })).notes
  return { id, vault, again, before: snapshot(vault), first: (await again())[0] }
}

test.each([
  ['Other campaign/Session 4.md', THEIRS],
  ['Other campaign/Sessions/2026-03-14.md', THEIRS],
  ['Other campaign/Session 4.md', 'We met Kasimir, and Marta was late, so Zoë ran it.\n'],
  ['Session 4.md', 'A number alone.\n'],
  ['4 Winds Tavern.md', OURS],
  ['The ferry.md', OURS],
  ['Diary/2026-03-14.md', OURS],
  ['Sessions/Session 4 prep.md', OURS],
  ['Sessions/Session 4.md', `---\ntags: [prep]\n---\n${OURS}`],
  ['Templates/Session 4 - The ferry.md', OURS],
  ['Sessions/Session 4 - The ferry.md', '# {{title}}\n'],
  ['Sessions/Session 4 - The ferry.md', '---\nkanban-plugin: board\n---\n'],
  ['Sessions/Session 4 - The ferry.excalidraw.md', OURS],
  ['Sessions/Session 4.md', `---\ndate: 2024-01-05\n---\n${OURS}`],
])('%s is not taken for the session’s note (%#)', async (path, text) => {
  const { vault, before, first } = await exportInto({ [path]: text })
  expect(first.action).toBe('create')
  expect(snapshot(vault)).toMatchObject(before)
})

test.each([
  ['Log/Session 04 - The Ferry.md', 'Short.\n', 'number and title'],
  ['Sessions/Session 4.md', OURS, 'number and names'],
  ['Sessions/Interlude.md', `---\ndate: 2026-03-14\n---\n${OURS}`, 'date and names'],
])('%s is taken, and the preview says why', async (path, text, why) => {
  const { first } = await exportInto({ [path]: text, 'Other campaign/Session 4.md': THEIRS })
  expect(first).toMatchObject({ path, action: 'add_block', reason: expect.stringContaining(why) })
})

test('the user’s choice of note, or of none, holds for later exports', async () => {
  const { id, vault, again, before } = await exportInto({
    'Sessions/Session 4.md': OURS,
    'Mine.md': 'Mine.\n',
  })
  await again({ notes: { [id]: 'Mine.md' } })
  expect((await again())[0]).toMatchObject({ path: 'Mine.md', action: 'unchanged' })
  await again({ notes: { [id]: 'new' } })
  expect((await again())[0]).toMatchObject({ path: '4. The ferry.md', action: 'unchanged' })
  expect(snapshot(vault)).toMatchObject(before)
  await again({ notes: { [id]: 'none' } })
  expect((await again())[0].action).toBe('skipped')
  await expect(again({ notes: { [id]: '../outside.md' } })).rejects.toMatchObject({ code: 'bad_note' })
})

test('a note that the preview did not show is not written', async () => {
  const { vault, again } = await exportInto({})
  const before = snapshot(vault)
  expect((await again({ quotes: false, previewed: [] }))[0].action).toBe('left')
  expect(snapshot(vault)).toEqual(before)
})
