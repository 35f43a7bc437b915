import { chmodSync, copyFileSync, existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import iconv from 'iconv-lite'
import { expect, test } from 'vitest'
import { editNote } from '../../../../src/main/notes/note-file'
import { range, SCENE, snapshot, withSession } from '../../../support/archivist'
import { runCli } from '../../../support/cli'
import { temporaryFolder } from '../../../support/folders'

const NOTE = 'Session 1.md'

async function exportedOnce(files: Record<string, string> = {}) {
  const { campaign, id } = await withSession()
  const vault = temporaryFolder(files)
  const read = (name = NOTE) => readFileSync(join(vault, name), 'utf8')
  const again = (options = {}) => campaign.exportTo(vault, 'markdown', options)
  const edit = (from: string | RegExp, to: string, name = NOTE) => {
    expect(read(name)).toMatch(from)
    writeFileSync(join(vault, name), read(name).replace(from, to))
  }
  await again()
  return { campaign, id, vault, read, again, edit }
}

test('a note that is saved while it is being changed gets the change on top of what was saved', async () => {
  const folder = temporaryFolder({ [NOTE]: 'First.\n' })
  const path = join(folder, NOTE)
  const saves = ['First.\nTyped meanwhile.\n']
  const edit = (text: string | null) => {
    for (const saved of saves.splice(0)) writeFileSync(path, saved)
    return `${text}Ours.\n`
  }
  await editNote(path, edit, { isTrial: false, staging: temporaryFolder() })
  expect(snapshot(folder)).toEqual({ [NOTE]: 'First.\nTyped meanwhile.\nOurs.\n' })
})

test('a field follows the session only while it holds what we wrote, and no other byte of the front matter moves', async () => {
  const { campaign, id, read, again, edit } = await exportedOnce()
  const theirs = 'discord: 123456789012345678\ngold: 0450\nseen:\n- a\n-   b # odd\n'
  edit(/title: .*\n/, `title: My own title\n${theirs}`)
  await campaign.ask('session.update', { id, details: { title: 'Low Tide', date: '2026-04-01', number: 2 } })
  await again()
  expect(read()).toContain(`title: My own title\n${theirs}campaign: Saltmarch\nsession: 2\n`)
  edit('date: 2026-04-01', 'date: 2026-04-02')
  await again()
  await again()
  expect(read()).toContain('date: 2026-04-02')
})

test('a remark stays under its cast, and moves below the block when the cast goes', async () => {
  const { campaign, id, read, again, edit } = await exportedOnce()
  edit('Cure Wounds on Brann.\n', 'Cure Wounds on Brann.\n  - She rolled two eights!\n')
  edit('[[Fireball]] *(unchecked)*', '[[Fireball]] *(unchecked)* and regretted it')
  const edited = read()
  expect((await again()).notes[0]).toMatchObject({ action: 'unchanged' })
  expect(read()).toBe(edited)

  await campaign.decide(id, 'accept', [5])
  await again()
  expect(read()).toMatch(/\[\[Cure Wounds\]\]\n.*on Brann\.\n {2}- She rolled two eights!\n/)
  await campaign.decide(id, 'reject', [5])
  await again()
  expect(read()).not.toContain('Cure Wounds')
  expect(read()).toMatch(/and regretted it[^]*notarius:end.*\n\n {2}- She rolled two eights!\n$/)
})

test('a line that the owner or their editor has rewritten is not listed twice', async () => {
  const { read, again, edit } = await exportedOnce()
  edit('[[Fireball]]', '[[Fireball (spell)]]')
  edit('on Brann.', 'on Brann. (She meant Oda.)')
  const edited = read()
  await again()
  expect(read()).toBe(edited)
})

test('a block of which nothing is remembered is brought up to date, and its remarks are kept', async () => {
  const { campaign, id, read, again, edit } = await exportedOnce()
  edit(/ \*\(unchecked\)\*/g, '')
  edit('the boathouse.\n', 'the boathouse.\n  > The boat was ours, too.\n- [[Pip]] cast [[Wish]]\n')
  rmSync(campaign.path('exports.json'))
  await campaign.decide(id, 'reject', [5])
  await again()
  expect(read()).not.toMatch(/Cure Wounds|4 casts/)
  expect(read().match(/^- /gm)).toHaveLength(4)
  expect(read()).toContain('[[Pip]] cast [[Wish]]')
  expect(read()).toContain('the boathouse.\n  > The boat was ours, too.\n')
})

test.each([
  ['is just as we wrote it', {}, null, null],
  ['has a tag of the owner’s', {}, '  - notarius\n  - favourite', /^---[^]*- favourite\n---\n?$/],
  ['was the owner’s empty placeholder', { [NOTE]: '' }, null, /^$/],
])('a deleted session’s note that %s', async (_, files, tags, left) => {
  const { campaign, id, vault, read, again, edit } = await exportedOnce(files)
  expect(read()).toContain('Fireball')
  if (tags) edit('  - notarius', tags)
  await campaign.ask('sessions.delete', { ids: [id] })
  await again()
  if (left) expect(read()).toMatch(left)
  else expect(existsSync(join(vault, NOTE))).toBe(false)
})

test('quoted markers, and a copy that was made to start the next note, are the owner’s', async () => {
  const { campaign, id, vault, read, again } = await exportedOnce()
  const block = read().slice(read().indexOf('<!--'))
  writeFileSync(join(vault, 'A.md'), `How it looks:\n\n\`\`\`\n${block}\`\`\`\n`)
  copyFileSync(join(vault, NOTE), join(vault, 'S2.md'))
  const before = snapshot(vault)
  await campaign.decide(id, 'reject', [10])
  await again()
  expect(read()).not.toContain('Fireball')
  await campaign.ask('sessions.delete', { ids: [id] })
  await again()
  await again()
  expect(snapshot(vault)).toMatchObject({ 'A.md': before['A.md'], 'S2.md': before['S2.md'] })
})

test.each([
  ['windows-1252', ''],
  ['utf-16le', '\ufeff'],
  ['utf-16be', '\ufeff'],
  ['utf-8', '\ufeff'],
])('a note in %s gets its block in the same', async (encoding, mark) => {
  const { campaign, id } = await withSession(SCENE.with(9, 'Tom: I cast Fireball at the Łódź boathouse.'))
  const own = iconv.encode(`${mark}The café was shut, so we went to Zoë’s.\r\n`, encoding)
  const vault = temporaryFolder()
  writeFileSync(join(vault, 'Mine.md'), own)
  await campaign.exportTo(vault, 'markdown', { notes: { [id]: 'Mine.md' } })
  const bytes = readFileSync(join(vault, 'Mine.md'))
  expect(bytes.subarray(0, own.length)).toEqual(own)
  expect(iconv.decode(bytes, encoding)).toMatch(/> Zoë: I cast Cure Wounds on Brann\.\r\n[^]*(Ł|&#321;)ód/)
  expect((await campaign.exportTo(vault, 'markdown')).notes[0]).toMatchObject({
    path: 'Mine.md',
    action: 'unchanged',
  })
})

test.each([
  ['is read-only', (path: string) => chmodSync(path, 0o444)],
  [
    'should have the line',
    (path: string) => writeFileSync(path, readFileSync(path, 'utf8').replace(/<!-- notarius:end.*/, 'Mine.')),
  ],
])('a note that %s is left and named, and the others are written', async (cause, spoil) => {
  const { campaign, id, vault, read } = await exportedOnce()
  spoil(join(vault, NOTE))
  const before = read()
  await campaign.decide(id, 'reject', [10])
  const exported = await runCli([
    'campaign',
    'export',
    campaign.root,
    '--format',
    'markdown',
    '--output',
    vault,
  ])
  expect(exported).toMatchObject({ status: 1, stderr: expect.stringContaining(`${NOTE} ${cause}`) })
  expect([read(), read('Saltmarch spells.md').includes('3 casts')]).toEqual([before, true])
})

test('a half-written note that a kill left is cleared away, and nobody else’s file is', async () => {
  const [ours, theirs] = ['.tmp-0123456789abcdef', '.tmp-fedcba9876543210']
  const { vault } = await exportedOnce({ [ours]: '<!-- notarius:begin x', [theirs]: 'Another program’s.' })
  expect(Object.keys(snapshot(vault)).filter((name) => name.startsWith('.'))).toEqual([theirs])
})

test('moments never replace an unrelated file beside the CSV', async () => {
  const { campaign, id } = await withSession()
  const moment = { kind: 'loot', name: 'hook', text: '', source_refs: [range(4)] }
  await campaign.ask('moments.act', { id, action: { kind: 'add', moment } })
  const folder = temporaryFolder({ 'out.moments.csv': 'my,best,moments\n' })
  await campaign.exportTo(join(folder, 'out.csv'), 'csv')
  const { problems } = await campaign.exportTo(join(folder, 'out.csv'), 'csv')
  expect(problems.join()).toContain('out.moments (2).csv')
  expect(snapshot(folder)).toEqual({
    'out.csv': expect.any(String),
    'out.moments.csv': 'my,best,moments\n',
    'out.moments (2).csv': expect.stringContaining('loot,hook'),
  })
})

test('the command line keeps a folder’s options until it is told to forget them', async () => {
  const { campaign, vault, read } = await exportedOnce()
  const exportWith = (...flags: string[]) =>
    runCli(['campaign', 'export', campaign.root, '--format', 'markdown', '--output', vault, ...flags])
  await exportWith('--no_quotes')
  expect((await exportWith()).stderr).toContain('--no_quotes')
  expect(read()).not.toContain('boathouse')
  await exportWith('--forget_options')
  expect(read()).toContain('boathouse')
})
