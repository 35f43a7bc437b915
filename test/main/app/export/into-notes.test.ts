import { existsSync, readFileSync, renameSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { newCampaign, range, SCENE, snapshot, withSession } from '../../../support/archivist'
import { runCli } from '../../../support/cli'
import { temporaryFolder } from '../../../support/folders'

const NOTE = 'Sessions/Session 01 - The Ferry/Session 01 - The Ferry.md'
const OWN = '---\ndate: 2026-03-14\n---\nWe lost the ferry, with Brann and Ilse on it.\n'
const vault = () =>
  temporaryFolder({
    [NOTE]: OWN,
    'Sessions/Session 01 - The Ferry/Transcript.md': SCENE.join('\n'),
    'Sessions/Session 02 - Reeds.md': 'Later.\n',
    'People/Brann.md': 'A wizard.\n',
  })
const into = { into_notes: true }

test('a dry run lists the owner’s note and writes nothing', async () => {
  const [{ campaign }, folder] = [await withSession(), vault()]
  const before = snapshot(folder)
  const { stdout } = await runCli([
    'campaign',
    'export',
    campaign.root,
    '--format',
    'markdown',
    '--output',
    folder,
    '--into_notes',
    '--dry_run',
  ])
  expect(stdout).toContain(`${NOTE}: Block added`)
  expect(snapshot(folder)).toEqual(before)
})

test('a block follows its note when that moves, takes a new title and date, and goes with its session', async () => {
  const [{ campaign, id }, folder] = [await withSession(), vault()]
  const read = (path: string) => readFileSync(join(folder, path), 'utf8')
  await campaign.exportTo(folder, 'markdown', into)
  expect(read(NOTE)).toMatch(/^---[^]*We lost the ferry[^]*\[\[Fireball\]\]/)

  renameSync(join(folder, NOTE), join(folder, 'People/Moved.md'))
  writeFileSync(join(folder, 'People/A.sync-conflict-20260314-120000-ABC.md'), read('People/Moved.md'))
  await campaign.ask('session.update', { id, details: { title: 'Low Tide', date: '2026-04-01', number: 1 } })
  await campaign.exportTo(folder, 'markdown', into)
  expect(read('People/Moved.md')).toContain('Low Tide · 2026-04-01')
  expect(read('People/A.sync-conflict-20260314-120000-ABC.md')).not.toContain('Low Tide')
  expect(read('Saltmarch spells.md')).toContain(
    '[[Moved|1. Low Tide]]: 4 casts, none reviewed yet (2026-04-01)',
  )

  await campaign.ask('sessions.delete', { ids: [id] })
  await campaign.exportTo(folder, 'markdown', into)
  expect(read('People/Moved.md')).toBe(OWN)
})

test('a note that an earlier export made gives way to the owner’s own', async () => {
  const [{ campaign }, folder] = [await withSession(), vault()]
  await campaign.exportTo(folder, 'markdown')
  expect(existsSync(join(folder, 'Session 1.md'))).toBe(true)
  await campaign.exportTo(folder, 'markdown', into)
  expect([
    existsSync(join(folder, 'Session 1.md')),
    readFileSync(join(folder, NOTE), 'utf8').includes('Fireball'),
  ]).toEqual([false, true])
})

test('links can be limited to notes that exist, and never hold %%', async () => {
  const [{ campaign, id }, folder] = [await withSession(), vault()]
  await campaign.decide(id, 'edit', [5], { changes: { caster: 'Half %% Hidden' } })
  const links = async (options: object) => {
    await campaign.exportTo(folder, 'markdown', { ...into, ...options })
    return new Set(readFileSync(join(folder, NOTE), 'utf8').match(/\[\[.*?\]\]/g))
  }
  expect(await links({})).toContain('[[Half Hidden]]')
  expect(await links({ existing_links: true })).toEqual(new Set(['[[Brann]]']))
})

test('every export has the moments, right spellings and times that link, and can leave out the unreviewed', async () => {
  const campaign = await newCampaign()
  const id = await campaign.add([
    'https://www.youtube.com/watch?v=abc',
    '',
    '[00:01:05] Tom: I cast Fire Bolt at Orin.',
    '[00:02:00] Marta: You find a silver key.',
    '[00:03:00] Zoë: I cast Bless.',
  ])
  await campaign.ask('glossary.edit', { kind: 'avoid', surface: 'Orrin', heard: 'Orin' })
  const rows = await campaign.rows(id)
  await campaign.act(id, { kind: 'accept', ids: [rows[0].id] })
  await campaign.ask('moments.act', {
    id,
    action: { kind: 'add', moment: { kind: 'loot', name: 'silver key', text: '', source_refs: [range(3)] } },
  })
  const folder = temporaryFolder()
  const written = async (name: string, format: 'json' | 'html' | 'markdown' | 'csv' | 'transcript') => {
    await campaign.exportTo(join(folder, name), format, { reviewed_only: true })
    return readFileSync(join(folder, name), 'utf8')
  }
  for (const text of [
    await written('a.json', 'json'),
    await written('a.html', 'html'),
    await written('a.md', 'markdown'),
  ]) {
    for (const part of ['silver key', 'at Orrin', 't=65']) expect(text).toContain(part)
    expect(text).not.toContain('Bless')
  }
  expect(await written('a.csv', 'csv')).toContain('at Orrin')
  expect(readFileSync(join(folder, 'a.moments.csv'), 'utf8')).toContain('loot,silver key')
  expect(await written('a.txt', 'transcript')).toContain('[0:01:05] Brann: I cast Fire Bolt at Orrin.')
  expect((await campaign.ask('session.units', { id })).units[1].text).toContain('Orin.')
})
