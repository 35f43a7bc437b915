import { existsSync } from 'node:fs'
import { describe, expect, test } from 'vitest'
import { readOverlay } from '../../../../src/main/modules/dnd/catalog/overlay'
import { draftText, newCatalog } from '../../../../src/shared/contracts/overlay-draft'
import { chatter, newCampaign, openCampaign, PARTY, SCENE } from '../../../support/archivist'

const OVERLAY = 'campaign-spells.json'
const overlayOf = (...spells: { name: string; aliases?: string[] }[]) =>
  draftText({ catalogs: [{ ...newCatalog('campaign', 'Ours'), spells }] })
const LANTERN = overlayOf({ name: 'Lantern of Tides', aliases: ['Tidelamp'] })
const HOMEBREW = SCENE.with(4, 'Zoë: I cast Lantern of Tides.')

async function editing() {
  const campaign = await newCampaign({ 'party.yml': PARTY, [OVERLAY]: LANTERN })
  const save = async (text: string) =>
    campaign.ask('catalog.save', { text, base: (await campaign.ask('catalog.open')).base, overwrite: false })
  const reopened = () => openCampaign(campaign.root).ask('catalog.open')
  return { campaign, save, reopened, base: (await campaign.ask('catalog.open')).base }
}

describe('the catalog draft', () => {
  test.each([
    [
      'a collision',
      overlayOf({ name: 'Ember', aliases: ['Fireball'] }),
      ['catalogs', 0, 'spells', 0, 'aliases', 0],
    ],
    ['a blank name', overlayOf({ name: ' ' }), ['catalogs', 0, 'spells', 0, 'name']],
    ['cut-off JSON', LANTERN.slice(0, 90), []],
    ['too many bytes', LANTERN + ' '.repeat(1 << 20), []],
  ])('with %s is never saved, and never lost', async (_fault, text, path) => {
    const { campaign, save, reopened } = await editing()
    await expect(save(text)).rejects.toMatchObject({ code: 'bad_overlay' })
    expect(campaign.read(OVERLAY)).toBe(LANTERN)
    expect(await reopened()).toMatchObject({ text, check: { problems: [{ path }], unsaved: true } })
    expect((await campaign.ask('catalog.discard')).text).toBe(LANTERN)
  })

  test('keeps an empty catalog to itself, and places a problem past it rightly', async () => {
    const { campaign, save, base } = await editing()
    const withEmpty = (name: string) =>
      draftText({
        catalogs: [newCatalog('later', 'Later'), { ...newCatalog('ours', 'Ours'), spells: [{ name }] }],
      })
    expect((await campaign.ask('catalog.draft', { text: withEmpty(''), base })).problems[0].path[1]).toBe(1)
    expect(await save(withEmpty('Ember'))).toMatchObject({
      text: withEmpty('Ember'),
      check: { unsaved: false },
    })
    expect(readOverlay(Buffer.from(campaign.read(OVERLAY)), OVERLAY).catalog.overlayIds()).toEqual(['ours'])
  })

  test('with no catalog left unbinds the slot, and a first spell binds it again', async () => {
    const { campaign, save } = await editing()
    campaign.write('notarius.yml', `# Mine.\n${campaign.read('notarius.yml')}`)
    expect((await save(draftText())).check).toMatchObject({ unsaved: false, outdated: false })
    expect([
      campaign.read('notarius.yml').includes('spell_catalog'),
      existsSync(campaign.path(OVERLAY)),
    ]).toEqual([false, false])
    const id = await campaign.add(HOMEBREW)
    expect(await campaign.briefs(id)).not.toContain('5 Lantern of Tides unreviewed')
    await save(LANTERN)
    await campaign.run(id)
    expect(await campaign.briefs(id)).toContain('5 Lantern of Tides unreviewed')
    expect(campaign.read('notarius.yml')).toMatch(/^# Mine\./)
    expect((await campaign.ask('library.view')).problems).toEqual([])
  })

  test('leaves a config that binds the overlay through a YAML alias, and the overlay, as they are', async () => {
    const { campaign, save } = await editing()
    const config = `version: 1
pipelines:
  p:
    references: &ours { spell_catalog: ./${OVERLAY} }
    artifacts: { spells: { extract: { module: dnd/spells/rules, references: *ours } } }
`
    campaign.write('notarius.yml', config)
    await expect(save(draftText())).rejects.toMatchObject({ code: 'bad_config' })
    expect([campaign.read('notarius.yml'), campaign.read(OVERLAY)]).toEqual([config, LANTERN])
  })

  test('overwrites an edit made outside only when told to', async () => {
    const { campaign, reopened, base } = await editing()
    const [theirs, text] = [overlayOf({ name: 'Theirs' }), overlayOf({ name: 'Mine' })]
    campaign.write(OVERLAY, theirs)
    await expect(campaign.ask('catalog.save', { text, base, overwrite: false })).rejects.toMatchObject({
      code: 'outdated',
    })
    expect(campaign.read(OVERLAY)).toBe(theirs)
    expect(await reopened()).toMatchObject({ text, check: { outdated: true } })
    await campaign.ask('catalog.save', { text, base, overwrite: true })
    expect(campaign.read(OVERLAY)).toBe(text)
  })

  test('opens a broken overlay for repair', async () => {
    const { campaign, save } = await editing()
    campaign.write(OVERLAY, '{"catalogs": [')
    expect(await campaign.ask('catalog.open')).toMatchObject({
      text: '{"catalogs": [',
      check: { problems: [{}] },
    })
    await save(LANTERN)
    expect((await campaign.ask('library.view')).problems).toEqual([])
  })

  test('says which casts a rename or a removal affects, and neither loses a decision', async () => {
    const { campaign, save, base } = await editing()
    const id = await campaign.add(HOMEBREW)
    await campaign.decide(id, 'accept', [5])
    const renamed = overlayOf({ name: 'Tide Lantern', aliases: ['Lantern of Tides'] })
    expect((await campaign.ask('catalog.draft', { text: renamed, base })).affected).toEqual([
      {
        spell: 'Lantern of Tides',
        becomes: 'Tide Lantern',
        casts: 1,
        unreviewed: [],
        sessions: ['Session 1'],
      },
    ])
    for (const [text, spell] of [
      [renamed, 'Tide Lantern'],
      [overlayOf({ name: 'Ember' }), 'Lantern of Tides'],
    ]) {
      await save(text)
      await campaign.run(id)
      const rows = await campaign.briefs(id)
      expect(rows.filter((row) => row.startsWith('5 ') && !row.endsWith('suggested'))).toEqual([
        `5 ${spell} accepted`,
      ])
    }
  })

  test('tells for each offered spell what it would add, and with what it collides', async () => {
    const { campaign } = await editing()
    const spells = [
      { name: 'Ember', aliases: ['Spark', 'Tidelamp'] },
      { name: 'fireball', aliases: ['Big Boom'] },
      { name: 'LANTERN OF TIDES', aliases: ['Tidelamp'] },
      { name: 'Tidelamp' },
    ]
    expect(await campaign.ask('catalog.offer', { text: LANTERN, spells })).toMatchObject([
      {
        verdict: 'new',
        spell: { aliases: ['Spark'] },
        collisions: [expect.stringContaining('Lantern of Tides')],
      },
      { verdict: 'new_aliases', spell: { name: 'Fireball' }, collisions: [] },
      { verdict: 'known', collisions: [] },
      { verdict: 'collides' },
    ])
    expect(
      (await campaign.ask('catalog.entries', { text: LANTERN })).find(
        ({ name }) => name === 'Lantern of Tides',
      ),
    ).toMatchObject({ sources: ['Ours'], facts: null })
  })
})

describe('teaching a name', () => {
  test('saves it at once, and keeps the draft', async () => {
    const { campaign, base } = await editing()
    const id = await campaign.add(SCENE.with(9, 'Tom: I cast Fyrbol at the boathouse.'))
    await campaign.add([...chatter(2), 'Tom: My cousin is a fyrbolg.'])
    await campaign.ask('catalog.draft', { text: overlayOf({ name: 'Half done' }), base })
    expect((await campaign.ask('catalog.likeliest', { heard: 'Fyrbol' })).slice(0, 2)).toContain('Fireball')
    await campaign.ask('catalog.teach', { heard: 'Fyrbol', alias_of: 'Fireball' })
    expect(campaign.read(OVERLAY)).not.toContain('Half done')
    expect(await campaign.ask('catalog.open')).toMatchObject({
      text: expect.stringMatching(/Half done[^]*Fyrbol/),
      check: { outdated: false },
    })
    await campaign.run(id)
    expect(await campaign.briefs(id)).toEqual([
      '2 Fire Bolt unreviewed',
      '5 Cure Wounds unreviewed',
      '7 Fire Bolt unreviewed',
      '10 Fireball unreviewed',
    ])
  })

  test('that collides changes nothing', async () => {
    const { campaign } = await editing()
    await expect(campaign.ask('catalog.teach', { heard: 'Tidelamp', alias_of: 'Light' })).rejects.toThrow(
      /Lantern of Tides/,
    )
    expect(campaign.read(OVERLAY)).toBe(LANTERN)
  })
})

describe('the glossary', () => {
  const GLOSSARY =
    '# Places\r\nterms:\r\n  - surface: boathouse # by the ferry\r\n    definition: A shed.\r\n'

  test('is edited with its comments and line endings kept, and not over an edit made outside', async () => {
    const campaign = await newCampaign({ 'glossary.yml': GLOSSARY })
    await campaign.ask('glossary.edit', { kind: 'add', sense: { surface: 'Orrowmere' } })
    await campaign.ask('glossary.edit', {
      kind: 'change',
      place: { position: 1, surface: 'Orrowmere' },
      sense: { surface: 'Orrowmere', status: 'draft' },
    })
    expect(await campaign.ask('glossary.view')).toMatchObject([{ surface: 'boathouse' }, { status: 'draft' }])
    await expect(
      campaign.ask('glossary.edit', { kind: 'remove', place: { position: 0, surface: 'Orrowmere' } }),
    ).rejects.toMatchObject({ code: 'stale' })
    await campaign.ask('glossary.edit', { kind: 'remove', place: { position: 1, surface: 'Orrowmere' } })
    expect(campaign.read('glossary.yml')).toBe(GLOSSARY)
  })

  test('shows where a term is used, and each high conflict once with its count, with no new run', async () => {
    const campaign = await newCampaign({ 'glossary.yml': GLOSSARY })
    const id = await campaign.add([...SCENE, 'Tom: Two boathouses, or one bothy?', 'Marta: One bothy.'])
    await campaign.ask('glossary.edit', { kind: 'avoid', surface: 'boathouse', heard: 'bothy' })
    expect(
      (await campaign.ask('glossary.term', { surface: 'boathouse' })).lines.map(({ unit_id }) => unit_id),
    ).toEqual([9, 10, 12, 13])
    const { marks, definitions, conflicts } = await campaign.ask('glossary.inSession', { id })
    expect(marks.map(({ avoided }) => avoided)).toEqual([false, false, false, true, true])
    expect(definitions).toEqual([['boathouse', 'A shed.']])
    expect(conflicts).toMatchObject([{ heard: 'bothy', count: 2 }])
  })
})
