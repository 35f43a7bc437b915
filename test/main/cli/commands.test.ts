import { cpSync, readdirSync, readFileSync, truncateSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, onTestFinished, test } from 'vitest'
import { version } from '../../../package.json'
import {
  filesUnder,
  homebrew,
  modelProject,
  readJson,
  resumable,
  SPELLS,
  spellsOf,
  transcript,
  unknownSpell,
} from '../engine/fixtures'
import { runCli } from '../../support/cli'
import { temporaryFolder } from '../../support/folders'
import { startModelServer } from '../../support/model-server'

const talk = 'Marta: The ogre roars.\nZoë: I cast Hex on the ogre.\nMarta: It shudders.\n'
const inFolder = (files: Record<string, string | Uint8Array>) => {
  const cwd = temporaryFolder(files)
  return Object.assign((...args: string[]) => runCli(args, { cwd }), { cwd })
}

describe('usage', () => {
  test('--help and --version succeed', async () => {
    expect(await runCli(['--version'])).toMatchObject({ status: 0, stdout: `${version}\n` })
    expect(await runCli(['run', '--help'])).toMatchObject({
      status: 0,
      stdout: expect.stringContaining('--chunk_cache'),
    })
  })

  test.each([
    [[]],
    [['fly']],
    [['run']],
    [['run', 'a', '--fast']],
    [['run', 'a', '--chunk_cache', 'off']],
    [['run', 'a', '--reference', 'party']],
    [['source', 'a', '--columns', 'words=2']],
    [['catalog']],
  ])('%j is wrong usage', async (args) => {
    expect(await runCli(args)).toMatchObject({
      status: 2,
      stdout: '',
      stderr: expect.stringMatching(/usage/i),
    })
  })
})

describe('run', () => {
  test('needs no config, knows the published spells, and writes nothing beside the transcript', async () => {
    const cli = inFolder({ 'a.txt': talk, 'party.yml': 'characters: [{ name: Ilse, speakers: [Zoë] }]' })
    const result = (await cli('run', 'a.txt', '--json', '--reference', 'party=party.yml')).json()
    expect(result.artifacts.spells.spell_casts).toMatchObject([{ caster: 'Ilse', spell: 'Hex' }])
    expect(Object.keys(result)).toEqual(
      expect.arrayContaining([
        'run_id',
        'rejected',
        'suggestions',
        'warnings',
        'glossary_observations',
        'manifest',
      ]),
    )
    expect((await cli('run', 'a.txt')).stdout).toMatch(
      /Lines +Caster +Spell.*\n2(-3)? +Zoë +Hex +I cast Hex on the ogre/,
    )
    expect(filesUnder(cli.cwd)).toEqual(['a.txt', 'party.yml'])
  })

  test('gives a line and a folder for each of several files, and goes on past a bad one', async () => {
    const cli = inFolder({ 'a.txt': talk, 'b/a.txt': transcript, 'empty.txt': '', '...txt': talk })
    const { status, stdout, stderr } = await cli(
      'run',
      'a.txt',
      'empty.txt',
      'b/a.txt',
      '...txt',
      '--json',
      '--output',
      'out',
    )
    expect([
      status,
      stdout
        .trim()
        .split('\n')
        .map((line) => JSON.parse(line).manifest.source.unit_count),
    ]).toEqual([1, [3, 60, 3]])
    expect(stderr).toContain('empty.txt')
    expect(filesUnder(cli.cwd).filter((name) => name.endsWith('result.json'))).toEqual([
      'out/a-2/result.json',
      'out/a/result.json',
      'out/transcript/result.json',
    ])
  })

  test.each([
    ['missing.txt', 'no such file'],
    ['big.txt', '64 MiB'],
    ['hollow', 'no transcript in it'],
  ])('says what is wrong with %s, with no stack trace', async (name, cause) => {
    const cli = inFolder({ 'big.txt': '', 'hollow/.DS_Store': '' })
    truncateSync(join(cli.cwd, 'big.txt'), 64 * 1024 * 1024 + 1)
    expect(await cli('run', name, '--json')).toMatchObject({
      status: 1,
      stdout: '',
      stderr: expect.stringMatching(new RegExp(`^error: ${name}.*${cause}.*\n$`)),
    })
  })

  test('fails on a bad overlay before it looks for the transcript', async () => {
    const { status, stderr } = await inFolder({ 'bad.json': '{}' })(
      'run',
      'missing.txt',
      '--reference',
      'spell_catalog=bad.json',
    )
    expect(status).toBe(1)
    expect(stderr).toContain('bad.json, schema_version')
    expect(stderr).not.toContain('missing.txt')
  })

  test("keeps a transcript's control characters from the terminal", async () => {
    const units = [{ speaker: 'Z\u001b[2J', text: 'I cast Fireball \u009b31m\u202e now.', start: 0, end: 1 }]
    const cli = inFolder({ 'a.json': JSON.stringify({ segments: units }) })
    for (const args of [['run'], ['source'], ['source', '--json']]) {
      const { stdout } = await cli(...args, 'a.json')
      expect(stdout).toContain('Fireball')
      expect(stdout).not.toMatch(/[^\P{Cc}\n]|\u202e/u)
    }
  })

  test('succeeds with a rejection, and says which lines are unread', async () => {
    const { server, args } = await modelProject()
    server.scriptUnit(15, ...Array(3).fill(unknownSpell(15)))
    expect(await runCli(args('run'))).toMatchObject({
      status: 0,
      stdout: expect.stringContaining('5 casts in the parts that were read.\nUnread: lines 11-20.'),
      stderr: expect.stringMatching(/unknown_spell.*Tithe of Moths/),
    })
  })

  test('--retry_rejected finds its parent in a folder, a file or the workspace', async () => {
    const { server, args, path } = await modelProject(resumable)
    expect((await runCli(args('run', '--retry_rejected'))).stderr).toContain('No earlier run')
    server.scriptUnit(15, ...Array(3).fill(unknownSpell(15)))
    const parent = (await runCli(args('run', '--json', '--output', path('out')))).json()
    expect(readJson(path('out/artifacts/spells.json'))).toEqual(parent.artifacts.spells)
    for (const where of [[], [path('out')], [path('out/result.json')]]) {
      const child = (await runCli(args('run', '--json', '--retry_rejected', ...where))).json()
      expect(spellsOf(child)).toEqual(SPELLS)
      expect(child.manifest).toMatchObject({ parent_run_id: parent.run_id, usage: { requests: 1 } })
    }
    expect((await runCli(args('run', '--retry_rejected', path('spells.json')))).stderr).toContain(
      "isn't the result of a run",
    )
  })

  test('says when the stored plan is not what the config would make', async () => {
    const { args, pipeline } = await modelProject()
    await runCli(args('run'))
    pipeline.chunk = { module: 'dnd/scenes' }
    expect((await runCli(args('run'))).stderr).toContain('made by generic, not dnd/scenes')
  })
})

test('source prints the units, with a digest that a name, an encoding and line endings leave alone', async () => {
  const cli = inFolder({
    'a.txt': talk,
    'b.log': Buffer.from(`\uFEFF${talk.replaceAll('\n', '\r\n')}`, 'utf16le'),
    'c.txt': talk.replace('Zoë', 'Zoe'),
  })
  const [a, b, c] = await Promise.all(
    ['a.txt', 'b.log', 'c.txt'].map(async (name) => (await cli('source', name, '--json')).json()),
  )
  expect(a.units[1]).toEqual({
    id: 2,
    speaker: 'Zoë',
    start: null,
    end: null,
    text: 'I cast Hex on the ogre.',
  })
  expect([b.digest === a.digest, c.digest === a.digest]).toEqual([true, false])
})

test("--columns chooses a table's columns, for source and for run", async () => {
  const cli = inFolder({ 'a.csv': 'x,I cast Fireball at them.,Zoë\nx,They burn.,Marta\n' })
  const flags = ['a.csv', '--columns', 'text=2,speaker=3', '--json']
  expect((await cli('source', ...flags)).json().units.at(-1)).toMatchObject({
    speaker: 'Marta',
    text: 'They burn.',
  })
  expect((await cli('run', ...flags)).json().artifacts.spells.spell_casts).toMatchObject([{ caster: 'Zoë' }])
})

test('prompt prints each request, and sends none', async () => {
  const { server, args } = await modelProject()
  const { requests } = (await runCli(args('prompt', '--json'))).json()
  expect(requests).toMatchObject(
    [1, 2, 3, 4, 5, 6].map((chunk) => ({ lane: 'spells', chunk, tokens: expect.any(Number) })),
  )
  expect(requests[0].messages.at(-1).content).toContain('[5] Zoë: I cast Fireball.')
  expect((await runCli(args('prompt'))).stdout).toMatch(
    /=== Lane spells, chunk 6, lines 51-60[^]*6 requests to 127.0.0.1/,
  )
  expect(server.requests).toEqual([])
})

test('catalog check describes the SRD with an overlay, or names its fault', async () => {
  const cli = inFolder({
    'good.json': JSON.stringify(homebrew),
    'bad.json': JSON.stringify(homebrew).replace('Salt Song', 'Bless'),
  })
  expect((await cli('catalog', 'check', 'good.json', '--json')).json()).toEqual({
    digest: expect.stringMatching(/^sha256:/),
    base_catalog_id: 'srd-5.1',
    overlay_ids: ['campaign.home'],
    spell_count: 320,
  })
  expect(await cli('catalog', 'check', 'bad.json')).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('bad.json, catalogs[0].spells[0].aliases[0]'),
  })
})

test('glossary check prints the event, and graph the layer', async () => {
  const cli = inFolder({ 'g.yml': 'terms: [{ surface: lane, definition: A slot., avoid: [channel] }]' })
  const check = ['glossary', 'check', '--glossary', 'g.yml', '--text', 'Take a new lane (channel).']
  expect((await cli(...check, '--json')).json()).toMatchObject({
    event: 'glossary_checked',
    high_severity_count: 1,
  })
  expect((await cli(...check)).stdout).toMatch(/high +inconsistent +lane +channel/)
  expect((await cli('glossary', 'graph', '--glossary', 'g.yml')).stdout).toContain('glossary:d93244e7')
})

const examples = join(import.meta.dirname, '../../../examples')
const configs = readdirSync(examples).filter(
  (name) => name.endsWith('.yml') && /^pipelines:/m.test(readFileSync(join(examples, name), 'utf8')),
)

test.each(configs)('the example %s finds casts in the example session', async (name) => {
  const server = await startModelServer()
  onTestFinished(() => server.close())
  const cli = inFolder({})
  cpSync(examples, cli.cwd, { recursive: true })
  const text = readFileSync(join(examples, name), 'utf8')
  writeFileSync(join(cli.cwd, name), text.replace(/base_url: \S+/g, `base_url: ${server.url}`))
  const result = (await cli('run', 'session.txt', '--config', name, '--json')).json()
  expect(spellsOf(result).length).toBeGreaterThan(3)
  expect([result.rejected, result.warnings]).toEqual([[], []])
  expect(result.manifest.lanes[0].metadata.overlay_ids.length > 0).toBe(text.includes('spell_catalog'))
})

test('catalog import prints an overlay that catalog check accepts, and fails when it finds no spell', async () => {
  const cli = inFolder({ 'list.txt': 'Brine Whistle\nTithe of Moths\n', 'empty.txt': '' })
  writeFileSync(join(cli.cwd, 'made.json'), (await cli('catalog', 'import', 'list.txt')).stdout)
  expect((await cli('catalog', 'check', 'made.json', '--json')).json().spell_count).toBe(321)
  expect(await cli('catalog', 'import', 'empty.txt')).toMatchObject({
    status: 1,
    stdout: '',
    stderr: expect.stringContaining('empty.txt'),
  })
})

test('evaluate scores a folder, and writes what it prints', async () => {
  const cli = inFolder({})
  const { json } = await cli(
    'evaluate',
    examples,
    '--config',
    join(examples, 'offline.yml'),
    '--json',
    '--output',
    'out',
  )
  expect(json().f1).toBeGreaterThan(0.85)
  expect(readJson(cli.cwd, 'out/evaluation.json')).toEqual(json())
})
