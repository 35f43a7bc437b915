import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, test } from 'vitest'
import { checkGlossary, glossaryGraph } from '../../../src/main/app/glossary'
import {
  combineObservations,
  createChokepoint,
  glossaryCheckedEvent,
  lookUpGlossary,
  parseGlossary,
} from '../../../src/main/glossary'
import { glossaryUrn } from '../../../src/main/glossary/store'
import { glossaryObservationsSchema } from '../../../src/shared/contracts/glossary'
import { temporaryFolder } from '../../support/folders'

const WORK = `terms:
  - { surface: lane, definition: A slot., avoid: [channel] }
  - { surface: work package, definition: A task., avoid: [package] }
  - { surface: mission, definition: A lifecycle. }
  - { surface: mission, definition: An outpost., confidence: 0.6 }
`
const NAMES = `terms:
  - { surface: Phandalin }
  - { surface: Ilse Varrow, avoid: [Elsa Barrow] }
  - { surface: Finn }
  - { surface: Strahd }
  - { surface: St. Orrin }
  - { surface: Zoë }
  - { surface: Émeric }
  - { surface: Ярослав }
  - { surface: Ka'thul }
  - { surface: bag of holding }
  - { surface: wolf }
  - { surface: city }
  - { surface: car }
`
const reference = (yaml) => ({
  name: 'glossary.yml',
  mediaType: 'application/yaml',
  bytes: Buffer.from(yaml),
})
const check = (yaml, text) => createChokepoint(reference(yaml)).run({ text }, 'id')
const unitsOf = (texts) => texts.map((text, i) => ({ id: i + 1, text }))

test('a URN depends on the surface alone, in any case', () => {
  expect(['lane', ' Work Package ', 'MISSION'].map(glossaryUrn)).toEqual([
    'glossary:d93244e7',
    'glossary:50064d7f',
    'glossary:ceb00a91',
  ])
})

describe('conflicts', () => {
  test('a text with no term has none', async () => {
    expect(await check(WORK, 'What is the current status of WP01?')).toMatchObject({
      matched_urns: [],
      all_conflicts: [],
      tokens_checked: 7,
      error_msg: null,
    })
  })

  test('a word on an avoid list is a high one', async () => {
    const bundle = await check(WORK, 'Move the WP to a new lane (channel) for async processing.')
    expect(glossaryCheckedEvent('id', bundle)).toEqual({
      event: 'glossary_checked',
      invocation_id: 'id',
      duration_ms: expect.any(Number),
      tokens_checked: 11,
      matched_urns: ['glossary:d93244e7'],
      high_severity_count: 1,
      all_conflict_count: 1,
      error_msg: null,
      conflicts: [
        {
          urn: 'glossary:d93244e7',
          term: 'lane',
          conflict_type: 'inconsistent',
          severity: 'high',
          confidence: 0.9,
          context: 'request_text',
        },
      ],
    })
  })

  test('two active senses are a medium one, or high if one is critical', async () => {
    const text = 'This sprint we should complete the mission planning.'
    expect(await check(WORK, text)).toMatchObject({
      high_severity: [],
      all_conflicts: [{ conflict_type: 'ambiguous', severity: 'medium' }],
    })
    expect((await check(WORK.replace('confidence: 0.6', 'critical: true'), text)).high_severity).toHaveLength(
      1,
    )
  })

  test.each(['draft', 'deprecated'])('a %s sense makes none', async (status) => {
    const yaml = WORK.replace('confidence: 0.6', `status: ${status}, avoid: [quest]`)
    expect((await check(yaml, 'A mission, a quest.')).all_conflicts).toEqual([])
  })

  test('an avoided word inside the proper phrase is none', async () => {
    expect((await check(WORK, 'Two work packages.')).all_conflicts).toEqual([])
  })

  test.each([
    ['We ride to Fandolin.', 'Fandolin', 'Phandalin'],
    ['We ride to Fan Dalin today.', 'Fan Dalin', 'Phandalin'],
    ["That is Strod's castle.", 'Strod', 'Strahd'],
    ['Ask Farrow about it.', 'Farrow', 'Ilse Varrow'],
    ['so we ride to fandalin then', 'fandalin', 'Phandalin'],
  ])('a near miss is a low one: %s', async (text, heard, term) => {
    expect((await check(NAMES, text)).all_conflicts).toMatchObject([
      { conflict_type: 'unknown', severity: 'low', heard, term },
    ])
  })

  test.each(['Fine. We go.', 'Ask Varrow about it.', "Then Ilse Varrow's horse bolts.", 'We stride on.'])(
    'no near miss in: %s',
    async (text) => {
      expect((await check(NAMES, text)).all_conflicts).toEqual([])
    },
  )

  test('the bundled terms match table talk without a conflict, and give way to the file', async () => {
    const talk = readFileSync('examples/session.txt', 'utf8')
    const bundle = await check('terms: [{ surface: Cantrip, definition: Our cat. }]', talk)
    expect(bundle.matched_urns).toContain(glossaryUrn('initiative'))
    expect(bundle.all_conflicts).toEqual([])
  })

  test('a narrower set of scopes leaves the others out', async () => {
    const bundle = await createChokepoint(reference(WORK), ['core']).run({ text: 'A cantrip lane.' }, 'id')
    expect(bundle.matched_urns).toEqual([glossaryUrn('cantrip')])
  })
})

describe('matching', () => {
  test.each([
    ['PHANDALIN’s gate', 'Phandalin'],
    ['two bags of holding', 'bag of holding'],
    ['a bag-of-holding', 'bag of holding'],
    ['wolves', 'wolf'],
    ['cities', 'city'],
    ['by St. Orrin', 'St. Orrin'],
    ['by St Orrin', 'St. Orrin'],
    ['Zoe\u0308 waves', 'Zoë'],
    ['hi ÉMERIC', 'Émeric'],
    ['это Ярослав', 'Ярослав'],
    ['Ka’thul wakes', "Ka'thul"],
  ])('"%s" names %s', async (text, term) => {
    expect((await check(NAMES, text)).matched_urns).toEqual([glossaryUrn(term)])
  })

  test.each(['a bag. Of holding', 'she cared', 'a scar', 'Finnish', 'écar', "o'car"])(
    '"%s" names nothing',
    async (text) => {
      expect((await check(NAMES, text)).matched_urns).toEqual([])
    },
  )

  test('a phrase does not reach into the next unit', async () => {
    const bundle = await createChokepoint(reference(NAMES)).run(
      { text: '', units: unitsOf(['a bag of', 'holding']) },
      'id',
    )
    expect(bundle.matched_urns).toEqual([])
  })

  test('a glossary of thousands of unlike terms still finds each', async () => {
    const names = Array.from({ length: 5000 }, (_, i) => `${(50_000 + i).toString(36)}ton`)
    const yaml = `terms:\n${names.map((name) => `  - surface: "${name}"\n`).join('')}`
    expect((await check(yaml, names.join(', '))).matched_urns).toHaveLength(5000)
  })

  test.each(['a', 'Ab ', "a'", ' ', 'bag of '])(
    'megabytes of "%s" on one line are checked',
    async (piece) => {
      expect((await check(NAMES, `${piece.repeat(2_000_000 / piece.length)} wolf`)).matched_urns).toEqual([
        glossaryUrn('wolf'),
      ])
    },
  )

  test('marks give the offsets of each term, and say which are avoided', async () => {
    const glossary = lookUpGlossary(await parseGlossary(NAMES, 'glossary.yml'))
    expect(glossary.findTerms(unitsOf(['none', 'İ 🎲 elsa  barrow met Finn.']))).toEqual([
      { unit_id: 2, start: 5, end: 17, surface: 'Ilse Varrow', avoided: true, right: 'Ilse Varrow' },
      { unit_id: 2, start: 22, end: 26, surface: 'Finn', avoided: false },
    ])
    expect(['ELSA Barrow', 'Elsa', 'Finn'].map(glossary.resolveAvoided)).toEqual(['Ilse Varrow', null, null])
  })
})

describe('the bundle', () => {
  test('is whole and empty with no glossary', async () => {
    expect(await createChokepoint(null).run({ text: 'Roll for initiative.' }, 'id')).toEqual({
      matched_urns: [],
      high_severity: [],
      all_conflicts: [],
      tokens_checked: 3,
      duration_ms: expect.any(Number),
      error_msg: null,
    })
  })

  test('is frozen throughout', async () => {
    const isFrozen = (value) =>
      typeof value !== 'object' ||
      value === null ||
      (Object.isFrozen(value) && Object.values(value).every(isFrozen))
    const bundle = await check(WORK, 'A channel.')
    expect([bundle, combineObservations([bundle])].map(isFrozen)).toEqual([true, true])
  })

  test('carries the error of a broken file', async () => {
    const bundle = glossaryObservationsSchema.parse(await check('terms: [', 'A lane.'))
    expect(bundle.error_msg).toMatch(/^glossary.yml, line 1: not valid YAML/)
  })

  test('comes from a file that is read on first use, once', async () => {
    let reads = 0
    const chokepoint = createChokepoint({
      ...reference(''),
      get bytes() {
        reads++
        return Buffer.from(WORK)
      },
    })
    expect(reads).toBe(0)
    await Promise.all([chokepoint.run({ text: 'a' }, '1'), chokepoint.run({ text: 'b' }, '2')])
    expect(reads).toBe(1)
  })

  test('of a run counts the units of overlapping chunks once', async () => {
    const units = unitsOf(['a channel', 'Channels, and a channel', 'nothing', 'channel'])
    const chokepoint = createChokepoint(reference(WORK))
    const bundles = await Promise.all(
      [units.slice(1), units.slice(0, 3)].map((units) => chokepoint.run({ text: '', units }, 'id')),
    )
    expect(combineObservations(bundles).high_severity).toMatchObject([
      { heard: 'channel', count: 4, unit_ids: [1, 2, 4] },
    ])
  })
})

describe('the commands', () => {
  test('check refuses a broken file by file, line and key', async () => {
    const path = join(temporaryFolder({ 'g.yml': 'terms:\n  - surface: lane\n    confidence: 7\n' }), 'g.yml')
    await expect(checkGlossary(path, 'lane')).rejects.toThrow(`${path}, line 3, terms[0].confidence`)
  })

  test('graph has one node a term, and an edge to it from each action', async () => {
    const { nodes, edges } = await glossaryGraph(join(temporaryFolder({ 'g.yml': WORK }), 'g.yml'))
    expect(nodes.filter((node) => node.label === 'mission')).toEqual([
      { urn: 'glossary:ceb00a91', kind: 'glossary', label: 'mission' },
    ])
    expect(edges).toContainEqual({
      source: 'action:extract/dnd/spells',
      target: 'glossary:ceb00a91',
      relation: 'vocabulary',
    })
    expect(edges).toHaveLength(nodes.length * 4)
  })

  test('the example glossary flags the name that the example session mishears', async () => {
    const { observations } = await checkGlossary(
      'examples/glossary.yml',
      readFileSync('examples/session.txt', 'utf8'),
    )
    expect(observations.high_severity).toMatchObject([{ term: 'Orrowmere', heard: 'Arrow Mere', count: 3 }])
    expect(observations.all_conflicts).toContainEqual(
      expect.objectContaining({ term: 'Maelisande', heard: 'Melisand' }),
    )
  })
})
