import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { stringify } from 'csv-stringify/sync'
import fc from 'fast-check'
import { strToU8, zipSync } from 'fflate'
import { expect, test } from 'vitest'
import { NotariusError } from '../../../../src/shared/contracts/errors'
import { unitSchema } from '../../../../src/shared/contracts/source'
import { mutated } from './mutations'
import { file, read, readFiles, sample, samples } from './reading'

const SPEAKERS = [
  'Marta',
  'Zoë Lindqvist',
  'Reyes, Tobias',
  'Marta (DM)',
  "Tobias's iPad",
  'Speaker 1',
  'zoe.l',
]
const WORDS = [
  'I',
  'cast',
  'Fog',
  'Cloud',
  'well,',
  'plan:',
  '"go"',
  "it's",
  'D&D',
  '17',
  '2d6+3',
  'Maëlle’s',
  '<',
  '(aside)',
  'so;',
  '7:30',
  '-',
  'NOTE',
  'text',
  'time',
  '🎲',
]

const sentence = fc
  .tuple(
    fc.constantFrom('So we', 'I think', 'Then it is'),
    fc.array(fc.constantFrom(...WORDS), { maxLength: 12 }),
    fc.constantFrom('now.', 'there?'),
  )
  .map((parts) => parts.flat().join(' '))
const scenes = fc
  .array(
    fc.record({
      speaker: fc.constantFrom(...SPEAKERS),
      text: sentence,
      gap: fc.integer({ min: 3, max: 500 }),
    }),
    { minLength: 3, maxLength: 12 },
  )
  .map((turns) => {
    let start = 0
    return turns.map(({ speaker, text, gap }) => ({ speaker, text, start: (start += gap) }))
  })

const clock = (seconds) => new Date(seconds * 1000).toISOString().slice(11, 19)
const timing = (start, mark) => `${clock(start)}${mark}000 --> ${clock(start + 2)}${mark}000`
const escaped = (text) => text.replaceAll('&', '&amp;').replaceAll('<', '&lt;')
const each =
  (line, between = '\n') =>
  (turns) =>
    turns.map(line).join(between)
const table = (delimiter) => (turns) => stringify(turns, { header: true, delimiter })
const otter = each(({ speaker, start, text }) => `${speaker}  ${clock(start)}\n${text}\n`)

const timed = {
  'timed-lines': each(({ speaker, start, text }) => `[${clock(start)}] ${speaker}: ${text}`),
  srt: each(({ speaker, start, text }, i) => `${i + 1}\n${timing(start, ',')}\n${speaker}: ${text}\n`),
  vtt: (turns) =>
    `WEBVTT\n\n${each(({ speaker, start, text }) => `${timing(start, '.')}\n<v ${speaker}>${escaped(text).replace(/(?<=^.{12,}) (?!NOTE)/, '\n')}\n`)(turns)}`,
  otter,
  word: (turns) =>
    zipSync({
      'word/document.xml': strToU8(
        otter(turns).replace(/.+/g, (line) => `<w:p><w:t>${escaped(line)}</w:t></w:p>`),
      ),
    }),
  'table, with commas': table(','),
  'table, with semicolons': table(';'),
  'table, with tabs': table('\t'),
  json: JSON.stringify,
  'whisperx-json': (segments) => JSON.stringify({ segments, word_segments: [] }),
  'whisper-cpp-json': (turns) =>
    JSON.stringify({
      transcription: turns.map(({ start, ...turn }) => ({ ...turn, offsets: { from: start * 1000 } })),
    }),
  deepgram: (turns) =>
    JSON.stringify({
      results: { utterances: turns.map(({ text, ...turn }) => ({ ...turn, transcript: text })) },
    }),
  assemblyai: (turns) =>
    JSON.stringify({
      audio_url: '',
      utterances: turns.map((turn) => ({ ...turn, start: turn.start * 1000 })),
    }),
}
const untimed = {
  text: each(({ speaker, text }) => `${speaker}: ${text}`),
  markdown: each(({ speaker, text }) => `**${speaker}:** ${text}\n`),
  'zoom-captions': each(({ speaker, start, text }) => `[${speaker}] ${clock(start + 84_000)}\n${text}\n`),
  foundry: each(
    ({ speaker, text }) => `[3/14/2026, 7:30:04 PM] ${speaker}\n${text}`,
    `\n${'-'.repeat(27)}\n`,
  ),
  roll20: each(
    ({ speaker, text }) => `<div class="message"><span class="by">${speaker}:</span>${escaped(text)}</div>`,
  ),
  crd3: (turns) =>
    JSON.stringify({
      TURNS: turns.map(({ speaker, text }) => ({ NAMES: [speaker], UTTERANCES: text.split(' ') })),
    }),
  'discord-text': (turns) =>
    `${'='.repeat(62)}\nGuild: G\n${'='.repeat(62)}\n\n${each(({ speaker, text }) => `[14/03/2026 19:30] ${speaker}\n${text}\n`)(turns)}`,
  'discord-json': (turns) =>
    JSON.stringify({
      guild: {},
      messages: turns.map(({ speaker, text }) => ({ author: { name: speaker }, content: text })),
    }),
}

test.each(Object.entries({ ...timed, ...untimed }))(
  'any scene written as %s reads back the same',
  async (name, write) => {
    await fc.assert(
      fc.asyncProperty(scenes, async (turns) => {
        const { format, units } = await read(write(turns))
        expect(format).toBe(name.split(',')[0])
        expect(units).toMatchObject(
          turns.map((turn) => ({ ...turn, start: name in timed ? turn.start : null })),
        )
      }),
      { seed: 5, numRuns: 100 },
    )
  },
)

const names = Object.keys(JSON.parse(readFileSync(join(samples, 'transcripts/expected.json'), 'utf8')))

test.each(names)('a damaged %s gives sound units or a message', async (name) => {
  await fc.assert(
    fc.asyncProperty(mutated(sample(name).bytes), async (bytes) => {
      const { units } = await readFiles([file('damaged', bytes)]).catch((error) => {
        if (!(error instanceof NotariusError)) throw error
        expect(error.message).toMatch(/^damaged/)
        return { units: [] }
      })
      const unsound = units.filter(
        (unit, i) =>
          !unitSchema.safeParse(unit).success || unit.id !== i + 1 || !/^\S(?:.*\S)?$/.test(unit.text),
      )
      expect(unsound).toEqual([])
    }),
    { seed: 5, numRuns: 60 },
  )
})
