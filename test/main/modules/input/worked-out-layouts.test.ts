import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { NotariusError } from '../../../../src/shared/contracts/errors'
import { limits } from '../../../../src/shared/contracts/limits'
import { layoutFromMarks } from '../../../../src/renderer/library/layout-from-marks'
import { read, rows } from './reading'

const PEOPLE = ['Game Master', 'Tam Orrel', 'Isa Venn (Bruna)', 'Zoë']
const SPEECH = [
  'The mill door gives way.',
  'Am I close enough? Here is the plan: we run.',
  'We stop at 9:30 tonight - so who is next?',
  'I cast Cure Wounds.',
  'Yes.',
  'Then I ask Tam Orrel for the rope.',
  '17.',
]
const scene = Array.from({ length: 28 }, (_, i) => ({
  start: 4 + i * 7,
  who: PEOPLE[[0, 1, 0, 2, 3][i % 5]],
  text: SPEECH[i % SPEECH.length],
}))
const timed = scene.map(({ start, who, text }) => `${start}|${who}|${text}`)
const untimed = timed.map((row) => row.replace(/^\d+/, ''))

const clock = (seconds: number) => new Date(seconds * 1000).toISOString().slice(11, 19)
const initials = (who: string) =>
  who
    .match(/\p{Lu}/gu)
    .slice(0, 2)
    .join('')
const laidOut = (layout: string, turns = scene) =>
  turns
    .map(({ start, who, text }) =>
      layout
        .replace('{clock}', clock(start))
        .replace('{short}', clock(start).slice(4))
        .replace('{spelled}', `${Math.floor(start / 60)}m ${start % 60}s`)
        .replace('{initials}', initials(who))
        .replace('{who}', who)
        .replace('{text}', text),
    )
    .join('\n')
const doubts = async (content, options = {}) =>
  (await read(content, options)).warnings
    .filter(({ code }) => code === 'doubtful_reading')
    .map(({ message }) => message)

const layouts = fc
  .record({
    name: fc.constantFrom('{who}', '{who}', '[{who}]', '**{who}**', '<{who}>'),
    time: fc.constantFrom('{clock}', '{short}', '{spelled}'),
    around: fc.constantFrom('  ', '[]', '()'),
    nameFirst: fc.boolean(),
    between: fc.constantFrom(' ', '  ', ' - ', ' | ', ' · ', ', ', '\t', '\n'),
    after: fc.constantFrom(': ', ' - ', ' | ', ' > ', '\n', ':\n', '\n\n'),
    gap: fc.constantFrom('', '\n'),
    hasAvatar: fc.boolean(),
  })
  .map(({ name, time, around, nameFirst, between, after, gap, hasAvatar }) => {
    const stamp = (around[0] + time + around[1]).trim()
    const avatar = hasAvatar && nameFirst && after.includes('\n') ? '{initials}\n' : ''
    return `${avatar}${(nameFirst ? [name, stamp] : [stamp, name]).join(between)}${after}{text}${gap}`
  })

test('a scene in any layout reads back the same, with no doubt', async () => {
  await fc.assert(
    fc.asyncProperty(layouts, async (layout) => {
      expect(await rows(laidOut(layout))).toEqual(timed)
      expect(await doubts(laidOut(layout))).toEqual([])
    }),
    { seed: 23, numRuns: 400 },
  )
})

test('a scene whose layout changes part-way reads back the same', async () => {
  const plain = layouts.filter((layout) => !layout.includes('**'))
  await fc.assert(
    fc.asyncProperty(plain, plain, async (first, second) => {
      expect(
        await rows(`${laidOut(first, scene.slice(0, 14))}\n${laidOut(second, scene.slice(14))}`),
      ).toEqual(timed)
    }),
    { seed: 23, numRuns: 200 },
  )
})

describe('known names decide', () => {
  test.each(['{who}:\n{text}', '{who}: {text}'])(
    'a head of %j that lacks its colon is a head',
    async (layout) => {
      expect(await rows(laidOut(layout).replaceAll('Zoë:', 'Zoë').replace('Orrel:', 'Orrel'))).toEqual(
        untimed,
      )
    },
  )

  test('a name and a colon right below a head are speech', async () => {
    const text = `${laidOut('{who}:\n{text}')}\nZoë:\nCan Tam Orrel: help me?\nZoë:\nTam Orrel: wake up.`
    expect((await rows(text)).slice(-2)).toEqual(['|Zoë|Can Tam Orrel: help me?', '|Zoë|Tam Orrel: wake up.'])
  })

  test('a time that is all of a turn is speech', async () => {
    const text = `${laidOut('{who} {clock}\n{text}')}\nZoë 00:09:00\n9:00 PM.\nZoë 00:09:05\n10 minutes`
    expect((await rows(text)).slice(-2)).toEqual(['540|Zoë|9:00 PM.', '545|Zoë|10 minutes'])
  })

  test('a name that is called is speech', async () => {
    const text = `Game Master\nZoë\n${laidOut('{who}\n{text}')}`
    expect(await rows(text)).toEqual(['|Game Master|Zoë', ...untimed])
  })
})

test.each(['1:23:45', 'Length: 1:23:45', 'The mill 1:23:45'])(
  'a length of %j in the header is no time',
  async (top) => {
    for (const layout of ['{who}: {text}', '{who}\n{text}']) {
      const { units } = await read(`${top}\n\n${laidOut(layout)}`)
      const spoken = units.filter(({ speaker }) => speaker !== null)
      expect(spoken.map(({ start, speaker, text }) => [start, speaker, text].join('|'))).toEqual(untimed)
    }
  },
)

test('a clock that starts again is kept as written, and said', async () => {
  const late = scene.map((turn) => ({ ...turn, start: turn.start + 900 }))
  const { units, warnings } = await read(laidOut('{who} {clock}\n{text}', [...late, ...scene]))
  expect(units.map(({ start }) => start)).toEqual([...late, ...scene].map(({ start }) => start))
  expect(warnings).toEqual([{ code: 'clock_restarts', message: expect.stringContaining('at turn 29') }])
})

test('JSON may call the speaker speaker_raw', async () => {
  const blocks = scene.map(({ start, who, text }) => ({ start_seconds: start, speaker_raw: who, text }))
  expect(await rows(JSON.stringify({ blocks }))).toEqual(timed)
})

test('TTML names its agents, and counts ticks from a parent’s start', async () => {
  const agent = '<ttm:agent xml:id="a"><ttm:name>Zoë</ttm:name></ttm:agent>'
  const body = '<div begin="10s"><p begin="20t" ttm:agent="a">I cast<br/>Bless.</p></div>'
  expect(
    await rows(`<tt xmlns="x" ttp:tickRate="10"><head>${agent}</head><body>${body}</body></tt>`),
  ).toEqual(['12|Zoë|I cast Bless.'])
})

test('one broken character in UTF-8 is named as the cause of garbled letters', async () => {
  const text = laidOut('{who}: It’s {text}')
  const bytes = Buffer.concat([
    Buffer.from(`${text}\nZoë: It`),
    Buffer.of(0xe2, 0x80),
    Buffer.from(`s late.\n${text}`),
  ])
  expect(await doubts(bytes)).toEqual([expect.stringContaining('a broken character in line 29')])
})

test.each([
  ['a recurring name', `${laidOut('{who}: {text}')}\nZoë: Yes. Tam Orrel: No.\nZoë: Why? Tam Orrel: So.`],
  [
    'count up',
    laidOut('{who}: {text} That is all that I have to say at this point ~{clock}~').replaceAll('9:30', 'ten'),
  ],
])('what is left in the speech is warned of: %s', async (doubt, text) => {
  expect(await doubts(text)).toContainEqual(expect.stringContaining(doubt))
})

describe('a taught layout', () => {
  const odd = 'Turn 7, at {short} by {who} said: {text}'
  const taughtBy = (text: string, name: string, time: string) => {
    const mark = (part: string) => ({ from: text.indexOf(part), to: text.indexOf(part) + part.length })
    return layoutFromMarks(text, mark(name), mark(time))
  }

  test.each([
    odd,
    '@@ {who} ## {short} ## {text}',
    'from {who}\nat {short}\n{text}\n',
    'at {short} {who} {text}',
  ])('reads %j from the marks in one turn', async (layout) => {
    const text = laidOut(layout, scene).replaceAll('17.', 'Oh.')
    const layouts = [taughtBy(text, 'Tam Orrel', '0:11')]
    expect(await rows(text, { key: 'taught', layouts })).toEqual(
      timed.map((row) => row.replace('17.', 'Oh.')),
    )
  })

  test('is used unasked where it fits, and spoils no other file', async () => {
    const layouts = [taughtBy(laidOut(odd), 'Tam Orrel', '0:11'), '{name}: ']
    expect(await doubts(laidOut(odd))).not.toEqual([])
    expect(await rows(laidOut(odd), { layouts })).toEqual(timed)
    expect(await read(laidOut('[{clock}] {who}: {text}'), { layouts })).toMatchObject({
      format: 'timed-lines',
    })
  })

  test('is not made from marks in two turns', () => {
    expect(taughtBy(laidOut(odd), 'Game Master', '0:39')).toBeNull()
  })
})

test('no text makes the reader hang, fail unexplained or outgrow its limits', async () => {
  const piece = fc.constantFrom(
    ...[
      'Zoë',
      'GM',
      'A',
      'a',
      '1',
      '0:04',
      '(0:11)',
      '1 minute ',
      ': ',
      ':',
      ' ',
      '\t',
      '\n',
      '\n\n',
      '[',
      ']',
      '(',
      '. ',
      ' - ',
      '|',
      '**',
    ],
  )
  const texts = fc
    .array(fc.tuple(fc.array(piece, { minLength: 1, maxLength: 6 }), fc.constantFrom(1, 3, 2000)), {
      minLength: 1,
      maxLength: 4,
    })
    .map((runs) => runs.map(([pieces, times]) => pieces.join('').repeat(times)).join(''))
  await fc.assert(
    fc.asyncProperty(texts, async (text) => {
      const started = process.cpuUsage()
      const { units } = await read(text, { layouts: ['{name} {time} ', '{time}\n{name} '] }).catch(
        (error) => {
          if (!(error instanceof NotariusError) || error.code === 'unexpected') throw error
          return { units: [] }
        },
      )
      expect(process.cpuUsage(started).user).toBeLessThan(2e6)
      expect(units.every((unit) => unit.text.length <= limits.unitCharacters)).toBe(true)
      expect(units.reduce((sum, unit) => sum + unit.text.length, 0)).toBeLessThanOrEqual(text.length)
    }),
    { seed: 23, numRuns: 120 },
  )
})
