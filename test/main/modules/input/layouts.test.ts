import { describe, expect, test } from 'vitest'
import { read, rows } from './reading'

const scene = [
  [4, 'Game Master', 'The mill door gives way.'],
  [11, 'Tam Orrel', 'Am I close enough? Here is the plan: we run.'],
  [17, 'Game Master', 'We stop at 9:30 tonight - so who is next?'],
  [24, 'Isa Venn', 'I cast Cure Wounds.'],
  [31, 'Game Master', 'He sits up.'],
  [38, 'Tam Orrel', 'Then I cast Fog Cloud.'],
  [44, 'Game Master', 'They slink away.'],
]
const expected = scene.map((turn) => turn.join('|'))
const laidOut = (layout: string, between = '\n') =>
  scene
    .map(([s, who, text]) =>
      layout.replaceAll('{s}', String(s).padStart(2, '0')).replace('{who}', who).replace('{text}', text),
    )
    .join(between)

describe('a name and a time', () => {
  test.each([
    '{who} 00:00:{s} {text}',
    '{who} 0:{s} {text}',
    '{who} - 00:{s} - {text}',
    '{who} | 00:00:{s} | {text}',
    '{who}\t00:00:{s}\t{text}',
    '{who}, 0:{s}: {text}',
    '{who} @ 0:{s} {text}',
    '{who}: 0:{s} {text}',
    '{who} ({s}.0s) {text}',
    '{who} [00:{s} - 00:59] {text}',
    '{who} <00:00:{s}> {text}',
    '[{who}] 00:00:{s} {text}',
    '[{who}] (0:{s}): {text}',
    '({who}) 0:{s} {text}',
    '**{who}** 00:00:{s} {text}',
    '00:00:{s} {who} {text}',
    '[00:{s}] {who} {text}',
    '00:00:{s} | {who} | {text}',
    '00:00:{s} - {who} - {text}',
    '00:00:{s}, {who}: {text}',
    '0:{s} ({who}) {text}',
    '[00:00:{s} - {who}] {text}',
    '[0:{s}][{who}] {text}',
    '[00:00:{s}] {who} > {text}',
    '{who}, 0:{s}\n{text}\n',
    '[{who}] 00:00:{s}\n{text}\n',
  ])('is read from %j', async (layout) => {
    expect(await rows(laidOut(layout))).toEqual(expected)
    expect((await read(laidOut(layout))).warnings).toEqual([])
  })

  test('a time of day gives the speaker and no offset', async () => {
    expect(await rows(laidOut('{who} 7:{s} PM {text}'))).toEqual(
      expected.map((row) => row.replace(/^\d+/, '')),
    )
  })

  test('stamped lines that name nobody keep their first words', async () => {
    const { units } = await read(laidOut('00:00:{s} {text}'))
    expect(units.map(({ speaker, text }) => [speaker, text])).toEqual(scene.map(([, , text]) => [null, text]))
  })
})

describe('several turns in a paragraph', () => {
  const inParagraphs = (layout: string) => laidOut(layout, ' ').replace(/(?<=Wounds\.) /, '\n\n')
  test.each(['{who}: {text}', '**{who}:** {text}', '[{who}]: {text}'])('are parted at %j', async (layout) => {
    expect(await rows(inParagraphs(layout))).toEqual(expected.map((row) => row.replace(/^\d+/, '')))
  })

  test.each(['[0:{s}] {who}: {text}', '{who} (0:{s}): {text}'])('keep the times of %j', async (layout) => {
    expect(await rows(inParagraphs(layout))).toEqual(expected)
  })

  test('a name quoted in one turn starts no other', async () => {
    const lines = `${laidOut('{who}: {text}')}\nIsa Venn: The note says this. Tam Orrel: come home.`
    expect((await rows(lines)).at(-1)).toBe('|Isa Venn|The note says this. Tam Orrel: come home.')
  })
})

describe('meeting notes', () => {
  const picture = `data:image/png;base64,${'iVBORw0KGgo1'.repeat(5000)}`
  test.each([
    [
      'Markdown',
      '# Notes\n\n## Summary\n\n* **The door**: Tam casts Bless.\n\n## Transcript\n\n',
      '**{who}** (0:{s}): {text}',
      '\n\n## Action items\n\n- Tam: level up.',
    ],
    [
      'times as headings',
      '# Game\n\n## Overview\n\nTam casts Bless.\n\n## Game - Transcript\n\nApr 2\n\n',
      '### [00:00:{s}](#t)\n\n**{who}:** {text}\n',
      '',
    ],
    [
      'plain text',
      'Thursday\n\nSummary\nThe door: Tam casts Bless.\n\nTranscript\n',
      '{who}  0:{s}\n{text}\n',
      '',
    ],
    [
      'bold titles',
      '**Summary**\n\nTam casts Bless.\n\n**Full transcript:**\n\n',
      '[0:{s}] **{who}:** {text}',
      '',
    ],
    [
      'pictures',
      `![map](${picture})\n\n![][image1]\n\n![[map.png]]\n\n`,
      '[0:{s}] **{who}:** {text}',
      `\n\n[image1]: <${picture}>`,
    ],
  ])('give only the speech: %s', async (_, above, layout, below) => {
    const page = above + laidOut(layout) + below
    expect(await rows(page)).toEqual(expected)
    expect(new Set((await read(page)).warnings.map(({ code }) => code))).toEqual(new Set(['skipped']))
  })
})

describe('recognisers’ JSON', () => {
  const words = scene.flatMap(([s, who, text]) =>
    text.split(' ').map((word, i) => ({ word, who, start: s + i * 0.3, end: s + i * 0.3 + 0.25 })),
  )
  const people = ['Game Master', 'Tam Orrel', 'Isa Venn']
  const number = (who) => people.indexOf(who)
  const speakers = people.map((name, id) => ({ id, name }))
  const scaled = (unit) => (time) => Math.round(time * unit)
  const segments = (unit) =>
    scene.map(([s, speaker, text]) => ({
      speaker,
      start: s * unit,
      stop: scaled(unit)(s + text.length * 0.07),
      text,
    }))

  test.each([
    ['centiseconds', { segments: segments(100) }],
    ['milliseconds', segments(1000)],
    ['microseconds', segments(1e6)],
    [
      'words in centiseconds',
      words.map(({ word, who, start, end }) => ({
        w: word,
        spk: who,
        s: scaled(100)(start),
        e: scaled(100)(end),
      })),
    ],
    [
      'a list of names',
      { speakers, utterances: scene.map(([start, who, text]) => ({ start, speaker: number(who), text })) },
    ],
    [
      'a map of names',
      {
        text: '',
        speakers: { ...people },
        segments: scene.map(([start, who, text]) => ({ start, speaker: number(who), text })),
      },
    ],
    [
      'a best guess for each word',
      {
        results: words.map(({ word, who, start, end }) => ({
          start_time: start,
          end_time: end,
          alternatives: [{ content: word, speaker: who }],
        })),
      },
    ],
    [
      'ticks',
      {
        recognizedPhrases: scene.map(([s, speaker, display]) => ({
          speaker,
          offsetInTicks: s * 1e7,
          nBest: [{ display }],
        })),
      },
    ],
    [
      'pieces of words',
      {
        tokens: words.flatMap(({ word, who, start }) =>
          [` ${word.slice(0, 2)}`, word.slice(2)].map((text) => ({
            text,
            speaker: who,
            start_ms: scaled(1000)(start),
          })),
        ),
      },
    ],
    [
      'words under each speaker',
      scene.map(([s, name, text]) => ({
        participant: { name },
        words: text.split(' ').map((word, i) => ({ text: word, start_timestamp: { relative: s + i / 4 } })),
      })),
    ],
    [
      'words given again with their speakers',
      {
        speakers: people.map((name, i) => ({ id: i + 1, name })),
        results: [
          ...scene.map(([, , transcript], i) => ({
            alternatives: [
              {
                transcript,
                words: i ? [] : words.map(({ word, start }) => ({ word, startTime: `${start}s` })),
              },
            ],
          })),
          {
            alternatives: [
              {
                words: words.map(({ word, who, start }) => ({
                  word,
                  startTime: `${start}s`,
                  speakerTag: number(who) + 1,
                })),
              },
            ],
          },
        ],
      },
    ],
  ])('is read with %s', async (_, json) => {
    expect(await rows(JSON.stringify(json))).toEqual(expected)
  })

  test('channels are merged by time, and each is a speaker', async () => {
    const channels = people.map((who) => ({
      channel_label: `ch_${number(who)}`,
      items: words
        .filter((word) => word.who === who)
        .map(({ word, start, end }) => ({
          start_time: `${start}`,
          end_time: `${end}`,
          alternatives: [{ content: word }],
        })),
    }))
    const { units } = await read(JSON.stringify({ results: { channel_labels: { channels } } }))
    const said = (who) =>
      units.filter(({ speaker }) => speaker === `Channel ch_${number(who)}`).map(({ text }) => text)
    expect(said('Tam Orrel').join(' ')).toBe(`${scene[1][2]} ${scene[5][2]}`)
    expect(units.map(({ start }) => start)).toEqual(expect.arrayContaining(scene.map(([start]) => start)))
    expect(units.at(-1).text).toBe('They slink away.')
  })

  test('a Deepgram channel’s words are parted where another channel speaks', async () => {
    const channels = people.map((who) => ({
      alternatives: [
        { words: words.filter((word) => word.who === who).map((word) => ({ ...word, speaker: 0 })) },
      ],
    }))
    const { units } = await read(JSON.stringify({ results: { channels } }))
    expect(units.map(({ start, text }) => [start, text])).toEqual(
      scene.map(([start, , text]) => [start, text]),
    )
  })
})

describe('doubts', () => {
  const many = (line: (i: number) => string) => Array.from({ length: 40 }, (_, i) => line(i)).join('\n')
  const clock = (seconds: number) => new Date(seconds * 1000).toISOString().slice(11, 19)
  test.each([
    ['most lines start alike', many((i) => `${['Marta', 'Zoe'][i % 2]} ** we go on, and on.`)],
    ['time near their start', many((i) => `we are at ${clock(i)} and we go on.`)],
    ['one line each', many((i) => `Topic ${i}: The party talked.`)],
    ['holds markup', many((i) => `[0:${10 + i}] ${['Marta', 'Zoe</b>'][i % 2]}: Hello.`)],
    ["don't fit its words", many((i) => `[${i / 100}s] Marta: We go down the stairs and open the door.`)],
    ['run backwards', many((i) => `[${clock(i % 2 ? i : 3000 + i)}] Marta: Hello.`)],
    ['encoded data', `Marta: Hello.\nZoe: ${'iVBORw0KGgo1'.repeat(50)}`],
    ['garbled letters', 'Marta: Itâ€™s late.\nMarta: Yes.'],
  ])('a reading is doubted: %s', async (doubt, text) => {
    expect((await read(text)).warnings).toContainEqual({
      code: 'doubtful_reading',
      message: expect.stringContaining(doubt),
    })
  })
})

describe('the link to a recording', () => {
  const address = 'https://www.youtube.com/watch?v=abcdefghijk'
  test.each([
    `---\nvideo: "${address}"\n---\n`,
    `![](${address})\n\n`,
    `Recording: ${address}\n\n`,
    `[Watch](${address})\n\n`,
  ])('is taken from %j', async (header) =>
    expect((await read(header + laidOut('{who}: {text}'))).link).toBe(address),
  )

  test('is not one that somebody mentions', async () => {
    expect((await read(`Marta: Look at ${address}\n${laidOut('{who}: {text}')}`)).link).toBeUndefined()
  })
})

test('subtitles whose times were stripped are read as lines', async () => {
  expect(await rows(`WEBVTT\n\n${laidOut('{who}: {text}', '\n\n')}`)).toHaveLength(scene.length)
})
