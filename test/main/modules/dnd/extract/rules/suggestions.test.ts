import { describe, expect, test } from 'vitest'
import { bare, extract, spellsIn } from './extract'

const FIGHT = [
  'GM: Two of them fail, and that is twenty points of damage. The third dies.',
  'Ben: I swing at the last one.',
  'GM: That hits, for six damage. It misses you on its turn. Top of the round.',
]

describe('a second casting', () => {
  const script = ['Ana: I cast Shatter on them.', ...FIGHT, 'Ana: Shatter, I suppose.', 'GM: Hm.']

  test('that is folded into the first has the last range to itself, and is suggested', async () => {
    const { casts, suggestions } = await extract(script)
    const lastLine = { start_unit_id: 5, end_unit_id: 5 }
    expect(casts.map(({ source_refs }) => source_refs)).toEqual([
      [{ start_unit_id: 1, end_unit_id: 2 }, lastLine],
    ])
    expect(suggestions).toMatchObject([
      { spell: 'Shatter', why: expect.stringContaining('second casting'), source_refs: [lastLine] },
    ])
  })

  test('is not swallowed by the answer that the first one cites', async () => {
    const { casts } = await extract('Ana: I cast Hold Person. / GM: Okay, you cast Hold Person. He fails.')
    expect(casts[0].source_refs).toEqual([
      { start_unit_id: 1, end_unit_id: 1 },
      { start_unit_id: 2, end_unit_id: 2 },
    ])
  })

  test('is suggested where a spell is cast twice in one breath', async () => {
    const { casts, suggestions } = await extract('Ana: I cast Cure Wounds twice. / GM: Roll both.')
    expect([casts, suggestions]).toMatchObject([[{ spell: 'Cure Wounds' }], [{ spell: 'Cure Wounds' }]])
  })

  test('has a row where another player does the same', async () => {
    const { casts, suggestions } = await extract(
      'Ana: I cast Spider Climb. / GM: Up the wall you go. Who is next? / Ben: I do the same. / GM: Okay.',
    )
    expect([...casts, ...suggestions].map(({ spell, caster }) => [spell, caster])).toEqual([
      ['Spider Climb', 'Ana'],
      ['Spider Climb', 'Ben'],
    ])
  })
})

test.each(['mere image', 'mirer image', 'mine or image', 'protect magic', 'dominate pearson'])(
  '"%s" is counted as one spell',
  async (heard) => expect(await spellsIn(`Ana: I cast ${heard} on myself. / GM: Okay.`)).toHaveLength(1),
)

test('what was heard leaves out a remark that interrupts it', async () => {
  const { casts } = await extract("Ana: I'm going to cast fairy, / Ben: Go on. / Ana: fire on them.")
  expect(casts).toMatchObject([{ spell: 'Faerie Fire', heard: 'fairy fire' }])
})

test('a garbled inventor does not hide the declaration', async () => {
  expect(await spellsIn("Ana: I ritual cast Lemon's Tiny Hut.")).toEqual(['Tiny Hut'])
})

describe('a name that no catalog has', () => {
  test.each([
    ['I use my Tide Lash on the guard.', 'Tide Lash'],
    ["I'm going to use my, uh, gloom spike on it.", 'gloom spike'],
    ['Can I use my Gravelstorm here?', 'Gravelstorm'],
    ["I'll use Quiet Door on the wall.", 'Quiet Door'],
  ])('is suggested from "%s"', async (line, heard) => {
    const { casts, suggestions } = await extract(`Ana: ${line} / GM: Roll.`)
    expect(casts).toEqual([])
    expect(suggestions).toMatchObject([{ spell: null, heard, caster: 'Ana' }])
  })

  test('is suggested with no capitals or punctuation', async () => {
    const { suggestions } = await extract(bare('I use my Tide Lash on the guard.'))
    expect(suggestions).toMatchObject([{ spell: null, heard: 'tide lash' }])
  })

  test.each([
    "I'm going to cast. Sure.",
    'I cast, hang on.',
    "I will cast, let's see.",
    'I cast 2d8.',
    'I use my bonus action to hide.',
    'I use my silver dagger.',
    'I use my Second Wind.',
    "I use Tuck's rope.",
    "I didn't use my Tide Lash.",
  ])('is not suggested from "%s"', async (line) => {
    expect((await extract(`Ana: ${line}`)).suggestions).toEqual([])
  })
})
