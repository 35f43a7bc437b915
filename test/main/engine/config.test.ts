import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { pathToFileURL } from 'node:url'
import { describe, expect, test } from 'vitest'
import { builtInConfig, loadConfig, openPipeline } from '../../../src/main/app/pipeline'
import { digestOf } from '../../../src/main/encoding/digest'
import { preparePipeline } from '../../../src/main/engine/prepare'
import { glossaryCheck } from '../../../src/main/glossary'
import { registry } from '../../../src/main/modules/registry'
import { temporaryFolder } from '../../support/folders'
import { catalogOf, homebrew, modelProject, overlayOf } from './fixtures'

const LANE = 'version: 1\npipelines:\n  main:\n    artifacts:\n      spells:\n        extract:\n'
const OFFLINE = `${LANE}          module: dnd/spells/rules\n`
const overlayNamed = (id: string) => JSON.stringify(overlayOf(catalogOf(id, [{ name: 'Ebb' }])))

async function open(text: string, files = {}, request = {}) {
  const folder = temporaryFolder({ 'config.yml': text, ...files })
  return openPipeline({ config: await loadConfig(join(folder, 'config.yml')), env: process.env, ...request })
}

describe('a config', () => {
  test.each([
    [
      'an unknown key',
      `${OFFLINE}          retry: 2\n`,
      /line 8, pipelines.main.artifacts.spells.extract.retry: unknown key/,
    ],
    ['a wrong type', `${OFFLINE}          retries: two\n`, /line 8, .*retries: expected number/],
    [
      'an unknown module',
      `${LANE}          module: constructor\n`,
      /line 7, .*no module "constructor".*dnd\/spells/,
    ],
    [
      'options for a module without any',
      `${OFFLINE}          validators: [{ module: extract/dnd/spells/catalog, options: { a: 1 } }]\n`,
      /line 8, .*options.a: .* takes no options/,
    ],
    [
      'a profile on a validator',
      `${OFFLINE}          validators: [{ module: extract/dnd/spells/catalog, llm_profile: a }]\n`,
      /unknown key "llm_profile"/,
    ],
    [
      "another stage's validator",
      `${OFFLINE}          validators: [chunk/size]\n`,
      /line 8, .*no module "chunk\/size"/,
    ],
    [
      'a bad option',
      `${OFFLINE}    chunk:\n      options: { max_units: 4, overlap_units: 4 }\n`,
      /line 9, .*overlap_units: must be less/,
    ],
    ['a model lane with no profile', `${LANE}          module: dnd/spells\n`, /needs a model/],
    ['an unknown profile', `${OFFLINE}          llm_profile: far\n`, /line 8, .*no profile "far"/],
    [
      'an unknown slot',
      `${OFFLINE}    references: { partty: a.yml }\n`,
      /line 8, .*no reference slot "partty".*party/,
    ],
    [
      'a list in a slot',
      `${OFFLINE}    references: { party: [a.yml] }\n`,
      /line 8, .*party: expected string/,
    ],
    ['a missing reference', `${OFFLINE}    references: { party: a.yml }\n`, /line 8, .*a.yml can't be read/],
    [
      'a reference of the wrong kind',
      `${OFFLINE}    references: { spell_catalog: config.yml }\n`,
      /takes application\/json/,
    ],
    ['a lane that would leave its folder', OFFLINE.replace('spells:', '../spells:'), /line 5, .*a name has/],
    ['a pipeline that would leave its folder', OFFLINE.replace('main:', '..:'), /line 3, .*a name has/],
    [
      'resume with no directory',
      `${OFFLINE}workspace:\n  resume: { enabled: true }\n`,
      /line 9, .*workspace.directory/,
    ],
    ['a repeated key', `${OFFLINE}version: 1\n`, /line 8: the key "version" is given twice/],
    ['broken YAML', `${OFFLINE}\tworkspace: {\n`, /line \d: not valid YAML/],
    ['a second document', `${OFFLINE}---\n${OFFLINE}`, /more than one YAML document/],
    ['a pasted code fence', `\`\`\`yaml\n${OFFLINE}\`\`\`\n`, /line 1: .*backticks/],
    ['a pasted no-break space', OFFLINE.replace(' ', '\u00a0'), /line 1: .*no-break space/],
    ['a number in quotes', OFFLINE.replace('1', '"1"'), /line 1, version: .*without quotes/],
    ['a key with no value', `${OFFLINE}workspace:\n`, /line 8, workspace: has no value/],
    ['a newer version', OFFLINE.replace('1', '2'), /newer Notarius/],
    ['nothing', '', /version: is missing/],
    ['deep nesting', '['.repeat(1_000_000), /limit of 64 levels/],
    ['nesting that overflows the stack', '['.repeat(20_000), /limit of 64 levels/],
    ['too many marks', `[${'1,'.repeat(500_000)}]`, /limit of 500,000 punctuation marks/],
    ['an alias inside itself', 'a: &a [*a]', /limit of 64 levels/],
    [
      'aliases that multiply',
      `a0: &a0 [x]\n${[1, 2, 3, 4, 5].map((n) => `a${n}: &a${n} [${`*a${n - 1},`.repeat(9)}]\n`).join('')}`,
      /aliases expand/,
    ],
    ['more bytes than the limit', '#'.repeat(4 * 1024 * 1024 + 1), /4 MiB/],
  ])('is refused for %s, with its place', async (_, text, message) => {
    const error = await open(text).catch((thrown) => thrown)
    expect(error.message).toMatch(message)
    expect(error.message).toContain('config.yml')
  })

  test('never repeats a key that was written into it', async () => {
    const profile =
      'llm_profiles:\n  a: { base_url: "http://127.0.0.1/v1", model: m, api_key: sk-1, api_key_env: sk-1 }\n'
    const { message } = await open(OFFLINE + profile).catch((thrown) => thrown)
    expect(message).toContain('unknown key "api_key"')
    expect(message).not.toContain('sk-1')
  })

  test('needs a pipeline to be chosen only when it has several', async () => {
    const two = `${OFFLINE}  other:\n    artifacts: { a: { extract: { module: dnd/spells/rules } } }\n`
    expect((await open(OFFLINE)).id).toBe('main')
    await expect(open(two)).rejects.toThrow('Choose one of: main, other')
    expect((await open(two, {}, { pipeline: 'other' })).lanes.map(({ id }) => id)).toEqual(['a'])
    await expect(open(OFFLINE, {}, { only: 'items' })).rejects.toThrow('no lane "items"')
  })

  test('can be copied and changed in memory', async () => {
    const config = structuredClone(builtInConfig())
    config.pipelines['dnd-session'].chunk = { module: 'none' }
    await expect(openPipeline({ config, env: {} })).rejects.toThrow('pipelines.dnd-session.chunk.module')
  })

  test('gets the default validators in order, unless it names its own', async () => {
    const chainOf = async (text) =>
      (await open(text)).lanes[0].extract.validators.map(({ key }) => key.split('/').at(-1))
    expect(await chainOf(OFFLINE)).toEqual(['shape', 'catalog', 'source_refs'])
    expect(await chainOf(`${OFFLINE}          validators: [extract/dnd/spells/shape]\n`)).toEqual(['shape'])
    expect(await chainOf(`${OFFLINE}          validators: []\n`)).toEqual([])
  })
})

describe('references', () => {
  test('a flag outranks the stage, the stage the lane, and the lane the pipeline', async () => {
    const project = await modelProject()
    const bind = (holder, id) => {
      writeFileSync(project.path(`${id}.json`), overlayNamed(id))
      holder.references = { spell_catalog: `./${id}.json` }
    }
    const chosen = async (request?) =>
      (await project.open(request)).lanes[0].extract.built.metadata.overlay_ids
    delete project.extract.references
    expect(await chosen()).toEqual([])
    for (const [holder, id] of [
      [project.pipeline, 'pipeline'],
      [project.pipeline.artifacts.spells, 'lane'],
      [project.extract, 'stage'],
    ]) {
      bind(holder, id)
      expect(await chosen()).toEqual([id])
    }
    expect(await chosen({ references: { spell_catalog: project.path('spells.json') } })).toEqual([
      'campaign.home',
    ])
  })

  test('an overlay may be 1 MiB, and no more', async () => {
    const padded = (size) => ({ 'a.json': JSON.stringify(homebrew).padEnd(size) })
    const text = `${OFFLINE}    references: { spell_catalog: a.json }\n`
    expect((await open(text, padded(1024 * 1024))).references[0].provenance.size_bytes).toBe(1024 * 1024)
    await expect(open(text, padded(1024 * 1024 + 1))).rejects.toThrow('1 MiB')
  })

  test('provenance has the origin, type, size and digest, and a new binding is a new pipeline', async () => {
    const project = await modelProject()
    const content = JSON.stringify(homebrew)
    const { manifest } = await project.run()
    expect(manifest.references).toEqual([
      {
        target: 'spells.extract',
        slot: 'spell_catalog',
        origin: pathToFileURL(project.path('spells.json')).href,
        media_type: 'application/json',
        size_bytes: content.length,
        digest: digestOf(content),
      },
    ])
    expect((await project.open()).digest).toBe(manifest.pipeline.digest)
    writeFileSync(project.path('copy.json'), content)
    project.extract.references.spell_catalog = './copy.json'
    expect((await project.open()).digest).not.toBe(manifest.pipeline.digest)
  })

  test("each builder gets its own copy of its own stage's references, and none the glossary", async () => {
    const seen = {}
    const vandal = (key, slots = { notes: { mediaTypes: ['text/plain'], maxBytes: 99 } }) => ({
      [key]: () => ({
        key,
        slots,
        artifact: 'dnd/spell-list',
        build({ references }) {
          seen[key] = Object.entries(references).map(
            ([slot, [{ bytes }]]) => `${slot}: ${Buffer.from(bytes)}`,
          )
          references.notes?.[0].bytes.fill(0)
          delete references.notes
          return { metadata: {} }
        },
      }),
    })
    const stage = (name, check) => ({
      module: name,
      references: { notes: { name: 'a.txt', text: name } },
      validators: [{ module: check }],
    })
    const config = builtInConfig()
    config.pipelines['dnd-session'] = {
      input: { module: 'input' },
      references: { glossary: { name: 'glossary.yml', text: 'terms: []' } },
      chunk: stage('chunk', 'chunk/check'),
      artifacts: {
        a: { extract: stage('extract', 'e'), merge: stage('merge', 'm'), normalize: stage('normalize', 'n') },
      },
      output: { module: 'output' },
    }
    const tables = Object.fromEntries(
      ['input', 'chunk', 'extract', 'merge', 'normalize', 'output'].map((name) => [name, vandal(name)]),
    )
    const validate = Object.assign({}, ...['chunk/check', 'e', 'm', 'n'].map((key) => vandal(key, {})))
    const pipeline = await preparePipeline({
      config,
      env: {},
      glossaryCheck,
      registry: { ...registry, ...tables, validate },
    })
    expect(seen).toEqual({
      input: [],
      chunk: ['notes: chunk'],
      'chunk/check': ['notes: chunk'],
      extract: ['notes: extract'],
      e: ['notes: extract'],
      merge: ['notes: merge'],
      m: ['notes: merge'],
      normalize: ['notes: normalize'],
      n: ['notes: normalize'],
      output: [],
    })
    expect(Buffer.from(pipeline.chunk.references[0].reference.bytes).toString()).toBe('chunk')
  })
})
