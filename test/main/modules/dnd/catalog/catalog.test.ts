import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { baseCatalog, effectiveCatalog } from '../../../../../src/main/modules/dnd/catalog'
import { defaultOverlay } from '../../../../../src/main/modules/dnd/catalog/books'
import { srdSpells } from '../../../../../src/main/modules/dnd/catalog/srd'
import { catalogOf, homebrew, overlayOf } from '../../../engine/fixtures'

const reference = (content: unknown, mediaType = 'application/json') => ({
  name: 'spells.json',
  mediaType,
  bytes: Buffer.isBuffer(content)
    ? content
    : Buffer.from(typeof content === 'string' ? content : JSON.stringify(content)),
})
const compose = (content: unknown) => effectiveCatalog({ spell_catalog: [reference(content)] })
const withSpells = (...spells: object[]) => overlayOf(catalogOf('a', spells))
const withCatalog = (change: object) => overlayOf({ ...catalogOf('a', [{ name: 'Ebb' }]), ...change })

describe('the base catalog', () => {
  test('has the 319 SRD spells in order, and no overlay', () => {
    const names = effectiveCatalog({}).names()
    expect(names).toHaveLength(319)
    expect(names).toEqual(srdSpells.map(({ name }) => name).sort())
    expect(baseCatalog().overlayIds()).toEqual([])
    expect(baseCatalog().lookup('Hex')).toBeNull()
  })

  test('looks names up without regard to case, white space or the kind of apostrophe', () => {
    expect(baseCatalog().lookup('  HUNTER’S \t mark ')).toBe("Hunter's Mark")
    expect(baseCatalog().lookup("melf's acid arrow")).toBe('Acid Arrow')
  })

  test("can't be changed through what it gives out", () => {
    const catalog = compose(homebrew)
    const before = structuredClone([catalog.names(), catalog.overlayIds(), catalog.entries()])
    catalog.names().pop()
    catalog.overlayIds().pop()
    catalog.entries()[0].aliases.push('Squirt')
    expect([catalog.names(), catalog.overlayIds(), catalog.entries()]).toEqual(before)
    expect(() => Object.assign(catalog, { digest: '' })).toThrow()
  })
})

describe('an overlay', () => {
  test('adds a spell, whose alias is found by lookup only', () => {
    const catalog = compose(homebrew)
    expect(catalog.names()).toContain('Brine Whistle')
    expect(catalog.names()).not.toContain('Salt Song')
    expect(catalog.lookup('salt song')).toBe('Brine Whistle')
  })

  test('adds aliases to a spell that exists, and may repeat them', () => {
    const boom = { name: 'Fireball', aliases: ['Big Boom', 'big boom', 'Fireball'] }
    const catalog = compose(overlayOf(catalogOf('b', [boom]), catalogOf('a', [boom])))
    expect(catalog.names()).toHaveLength(319)
    expect(catalog.entries().find(({ name }) => name === 'Fireball')?.aliases).toEqual(['Big Boom'])
    expect(catalog.overlayIds()).toEqual(['a', 'b'])
  })

  test('may begin with a BOM, and leave its optional source fields empty', () => {
    const overlay = withCatalog({ source: { title: 'Ours', version: '', url: '', license: '' } })
    expect(compose(`\uFEFF${JSON.stringify(overlay)}`).lookup('ebb')).toBe('Ebb')
  })

  test('has the same digest in any order and layout', () => {
    const overlay = overlayOf(
      catalogOf('a', [{ name: 'Ebb', aliases: ['Low Tide', 'low tide', 'Neap'] }, { name: 'Flow' }]),
      catalogOf('b', [
        { name: 'Ebb', aliases: ['Slack'] },
        { name: 'Fireball', aliases: ['Boom'] },
      ]),
    )
    const { digest } = compose(overlay)
    fc.assert(
      fc.property(fc.infiniteStream(fc.nat()), (numbers) => {
        const mixed = (items) =>
          items
            .map((item) => [numbers.next().value, item])
            .sort(([a], [b]) => a - b)
            .map(([, item]) => item)
        const shuffle = (value) =>
          Array.isArray(value)
            ? mixed(value.map(shuffle))
            : typeof value === 'object'
              ? Object.fromEntries(mixed(Object.entries(value).map(([key, child]) => [key, shuffle(child)])))
              : value
        expect(compose(JSON.stringify(shuffle(overlay), null, 3)).digest).toBe(digest)
      }),
      { seed: 1, numRuns: 30 },
    )
  })

  test('has another digest when a name, an alias, its id or its source changes', () => {
    const overlays = [
      withSpells({ name: 'Ebb' }),
      withSpells({ name: 'Flow' }),
      withSpells({ name: 'Ebb', aliases: ['Neap'] }),
      withCatalog({ id: 'b' }),
      withCatalog({ source: { title: 'A home game', version: '2' } }),
    ]
    expect(new Set([baseCatalog(), ...overlays.map(compose)].map(({ digest }) => digest)).size).toBe(6)
  })

  const ebb = catalogOf('a', [{ name: 'Ebb' }])
  test.each([
    ['a repeated id', overlayOf(ebb, ebb), 'catalogs[1].id: another catalog'],
    ['another schema version', { ...homebrew, schema_version: 'v2' }, 'schema_version'],
    ['another ruleset', withCatalog({ ruleset: 'dnd-5e-2024' }), 'catalogs[0].ruleset'],
    ['no catalog', overlayOf(), 'at least one catalog'],
    ['no spell', withSpells(), 'at least one spell'],
    ['no source', withCatalog({ source: undefined }), 'source: is missing'],
    ['an empty id', withCatalog({ id: '' }), 'id: must not be empty'],
    ['a blank title', withCatalog({ source: { title: ' ' } }), 'title: must not be empty'],
    ['an untrimmed name', withSpells({ name: 'Ebb ' }), 'white space'],
    ['an empty alias', withSpells({ name: 'Ebb', aliases: [''] }), 'aliases[0]: must not be empty'],
    ['null aliases', withSpells({ name: 'Ebb', aliases: null }), 'spells[0].aliases'],
    ['an unknown field', withSpells({ name: 'Ebb', level: 1 }), 'unknown key "level"'],
    ['trailing JSON', `${JSON.stringify(homebrew)} {}`, 'not valid JSON'],
    ['a cut-off file', JSON.stringify(homebrew).slice(0, -9), 'cut off'],
    ['deep nesting', '['.repeat(100_000), 'limit of 64'],
    ['bytes that are not UTF-8', Buffer.from([0x7b, 0xe9, 0x7d]), 'UTF-8'],
    ["another spelling of the SRD's name", withSpells({ name: 'FIREBALL' }), 'already spelled "Fireball"'],
    [
      "another spelling of another catalog's name",
      overlayOf(catalogOf('b', [{ name: 'ebb' }]), ebb),
      'already spelled "Ebb"',
    ],
    ["a name that is the SRD's alias", withSpells({ name: "Melf's Acid Arrow" }), 'alias of Acid Arrow'],
    [
      "an alias that is the SRD's name",
      withSpells({ name: 'Ebb', aliases: ['fireball'] }),
      'name of Fireball',
    ],
    [
      "an alias that is the SRD's alias",
      withSpells({ name: 'Ebb', aliases: ['Melf’s Acid Arrow'] }),
      'alias of Acid Arrow',
    ],
    [
      'an alias that is an earlier name',
      withSpells({ name: 'Ebb' }, { name: 'Flow', aliases: ['Ebb'] }),
      'name of Ebb',
    ],
    [
      'a name that is an earlier alias',
      withSpells({ name: 'Flow', aliases: ['Ebb'] }, { name: 'Ebb' }),
      'alias of Flow',
    ],
    [
      'one alias for two spells',
      withSpells({ name: 'Ebb', aliases: ['Tide'] }, { name: 'Flow', aliases: ['tide'] }),
      'spells[1].aliases[0]',
    ],
  ])('is refused for %s', (_, content, message) => {
    expect(() => compose(content)).toThrow(message)
    expect(() => compose(content)).toThrow('spells.json')
  })

  test('must be alone in its slot, and JSON', () => {
    expect(() => effectiveCatalog({ spell_catalog: [reference(homebrew), reference(homebrew)] })).toThrow(
      'one file',
    )
    expect(() => effectiveCatalog({ spell_catalog: [reference(homebrew, 'text/plain')] })).toThrow(
      'application/json',
    )
  })
})

describe('published spells', () => {
  const catalog = compose(defaultOverlay())

  test('the default overlay has the names of both editions', () => {
    expect(['hex', 'starry wisp'].map(catalog.lookup)).toEqual(['Hex', 'Starry Wisp'])
  })

  test('each has a level and a school under either edition', () => {
    expect(catalog.names()).toHaveLength(557)
    for (const rules of ['2014', '2024'] as const)
      expect(catalog.names().filter((name) => !catalog.facts(name, rules)?.school)).toEqual([])
    expect(catalog.facts('Hex')).toMatchObject({ level: 1, school: 'enchantment' })
  })

  test('the edition picks the facts, and an alias finds them', () => {
    expect(catalog.facts('cure wounds', '2014')?.school).toBe('evocation')
    expect(catalog.facts('cure wounds', '2024')?.school).toBe('abjuration')
    expect(catalog.facts("Bigby's Hand")?.level).toBe(5)
  })

  test('homebrew has no facts', () => {
    expect(compose(homebrew).facts('Brine Whistle')).toBeNull()
  })

  test("the SRD's class lists hold 778 memberships", () => {
    expect(srdSpells.flatMap(({ classes }) => classes)).toHaveLength(778)
  })
})
