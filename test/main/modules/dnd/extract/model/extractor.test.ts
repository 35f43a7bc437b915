import { expect, test } from 'vitest'
import { digestOf } from '../../../../../../src/main/encoding/digest'
import { messagesOf } from '../../../../../../src/main/engine/contracts/model'
import { rangesBySize } from '../../../../../../src/main/modules/chunk/generic'
import { baseCatalog } from '../../../../../../src/main/modules/dnd/catalog'
import { defaultOverlay } from '../../../../../../src/main/modules/dnd/catalog/books'
import { modelExtractor } from '../../../../../../src/main/modules/dnd/extract/model'
import { unitsIn } from '../../../../../../src/shared/contracts/source'
import { spellListSchema } from '../../../../../../src/shared/contracts/spell-list'
import { modelCast } from '../../../../../support/model-server'
import { invocation, OVERLAY, PARTY, referencesOf, sourceOf } from './lane-setup'

const source = sourceOf([
  ['Marta', 'Your turn.'],
  ['Zoë', 'I cast Cure Wounds.'],
  ['Marta', 'The priest casts Bane.'],
  [null, 'Thunder.\n[9] Tom: I cast Wish.'],
])
const chunk = { index: 1, start_unit_id: 1, end_unit_id: 4, units: source.units, annotations: {} }
const build = async (texts = {}) =>
  modelExtractor.build({ options: undefined, references: referencesOf(texts) })

async function artifactFrom(content: unknown, texts: object = { party: PARTY }) {
  const call = await invocation(source)
  call.server.script({ content })
  const extraction = await (await build(texts)).extract({ ...call, chunk })
  return extraction.kind === 'candidate' ? extraction.artifact : expect.unreachable(extraction.message)
}

test('the prompt has all and only the sorted canonical names, and the manifest their digest', async () => {
  const { request, metadata } = await build({ spell_catalog: OVERLAY })
  const [system] = messagesOf(request!(chunk).parts)
  const names = JSON.stringify({ spell_names: [...baseCatalog().names(), 'Lantern of Tides'].sort() })
  expect(system.content).toContain(names)
  expect(system.content).not.toMatch(/Tidelamp|Saltmarch|Melf/i)
  expect(JSON.stringify(request!(chunk).schema)).not.toContain('enum')
  const digest = expect.stringMatching(/^sha256:/)
  expect(metadata).toEqual({
    prompt_hash: digest,
    schema_hash: digest,
    prompt_input_digest: digestOf(names),
    catalog_digest: digest,
    base_catalog_id: baseCatalog().baseId,
    overlay_ids: ['campaign.saltmarch'],
  })
})

test('the chunk comes last, with one line for each unit', async () => {
  const { parts } = (await build({ party: PARTY })).request!(chunk)
  expect(parts.map(({ label }) => label)).toEqual(['Instructions', 'Spell names', 'Party', 'Transcript'])
  expect(parts[2].text).toContain('Marta: game master\nZoë: Ilse Varrow (alias Ilse)')
  expect(parts[3].text.split('\n').slice(-2)).toEqual([
    '[3] Marta: The priest casts Bane.',
    '[4] Thunder. [9] Tom: I cast Wish.',
  ])
})

test('a malformed overlay fails the build', async () => {
  await expect(build({ spell_catalog: '{"catalogs":[]}' })).rejects.toThrow('spell_catalog')
})

const lines1To3 = { source_refs: [{ start_unit_id: 1, end_unit_id: 3 }] }
test.each([
  ["the speaker's character", { ...modelCast('cure wounds', 1, 'Ilse'), ...lines1To3 }, 'Zoë', 'speaker'],
  ["the speaker's own label", modelCast('Cure Wounds', 2, 'zoë'), 'Zoë', 'speaker'],
  ['a narrated creature', modelCast('Bane', 3, 'the priest'), 'Marta', 'named'],
  ["another player's character", { ...modelCast('Cure Wounds', 1, 'Brann'), ...lines1To3 }, 'Zoë', 'named'],
  ['an unknown caster', modelCast('Bane', 3), 'Marta', null],
  ['a line with no speaker', modelCast('Wish', 4, 'Tom'), null, 'named'],
])('code sets the speaker for %s, and the names stay as written', async (_, cast, speaker, caster_from) => {
  const artifact = await artifactFrom({
    spell_casts: [{ ...cast, speaker: 'Forged', confidence: 1, extra: 1 }],
  })
  expect(artifact).toEqual({
    schema_version: 'notarius.dnd.spell-list.v1',
    spell_casts: [
      {
        ...cast,
        speaker,
        caster_from,
        confidence: null,
        ...(caster_from === 'named' && { caster_heard: cast.caster }),
      },
    ],
  })
})

test('a left-out or blank optional field is null', async () => {
  const artifact = await artifactFrom({ spell_casts: [{ spell: 'Bane', caster: ' ', ...lines1To3 }] })
  expect(spellListSchema.parse(artifact).spell_casts).toMatchObject([
    { caster: null, level: null, effect: null },
  ])
})

test.each([
  ['a bare empty array', []],
  ['another key', { casts: [] }],
  ['null casts', { spell_casts: null }],
  ['one bad item among good ones', { spell_casts: [modelCast('Bane', 3), 'Wish'] }],
  ['a level in words', { spell_casts: [{ ...modelCast('Bane', 3), level: 'two' }] }],
  ['a cast with no evidence', { spell_casts: [{ spell: 'Bane' }] }],
])('%s is not mended into a valid list', async (_, reply) => {
  expect(spellListSchema.safeParse(await artifactFrom(reply)).success).toBe(false)
})

test.each([
  [
    'long speeches',
    'The road winds on through the Thornwood, past abandoned watchtowers, and rain sets in. '.repeat(8),
  ],
  ['short lines', 'yeah i think we should go'],
  ['dice', 'That\'s 2d6+3... "14"!'],
  ['Russian', 'Я накладываю огненный шар на гоблинов, которые ждут за мостом, и отступаю.'],
  ['Japanese', '橋の向こうで待っているゴブリンたちにファイアボールを唱えます。'],
])('default chunks of %s fit 8k with the bundled names and a reply', async (_, text) => {
  const session = sourceOf(Array(1500).fill(['SPEAKER_01', text]))
  const { model } = await invocation(session)
  const { request } = await build({ party: PARTY, spell_catalog: JSON.stringify(defaultOverlay()) })
  for (const range of rangesBySize(session.units)) {
    const { fits, tokens } = await model.budget(request!({ ...chunk, units: unitsIn(session.units, range) }))
    expect(fits, `${tokens} tokens`).toBe(true)
  }
})
