import { strToU8, zipSync } from 'fflate'
import { expect, test } from 'vitest'
import { unknownColumnsSchema } from '../../../../src/shared/contracts/source'
import { read, rows, sample } from './reading'

const bomb = () => Buffer.from(zipSync({ 'word/document.xml': new Uint8Array(65 << 20) }, { level: 1 }))

function understated(archive: Buffer) {
  archive.writeUInt32LE(100, 22)
  archive.writeUInt32LE(100, archive.lastIndexOf('PK\x01\x02') + 24)
  return archive
}

test.each([
  ['an empty file', () => '\uFEFF \n', 'empty_transcript', 'is empty'],
  ['subtitles with no cue', () => 'WEBVTT\n\n', 'empty_transcript', 'holds no speech'],
  ['JSON with no segment', () => '{"text":"","segments":[]}', 'empty_transcript', 'holds no speech'],
  ['a header alone', () => 'speaker,text\n', 'empty_transcript', 'holds no speech'],
  ['an unfinished job', () => '{"audio_url":"","status":"queued"}', 'empty_transcript', 'queued'],
  [
    'a binary file',
    () => Buffer.from(Array.from({ length: 999 }, (_, i) => (i * 37) % 256)),
    'binary_file',
    'binary',
  ],
  ['audio', () => Buffer.concat([Buffer.from('ID3'), Buffer.alloc(99)]), 'media_file', 'Transcribe it first'],
  ['a PDF', () => '%PDF-1.7\n', 'binary_file', 'PDF'],
  ['a workbook', () => zipSync({ 'xl/workbook.xml': strToU8('<a/>') }), 'binary_file', 'as CSV'],
  ['half a Word file', () => sample('teams.docx').bytes.subarray(0, 900), 'bad_archive', 'cut-off'],
  ['half a JSON file', () => sample('whisper.json').bytes.subarray(0, 900), 'bad_json', 'cut off'],
  ['half a Roll20 page', () => sample('roll20-msgdata.html').bytes.subarray(0, 900), 'bad_json', 'cut off'],
  ['half a table', () => 'speaker,text\nZoë,Hi\nZoë,"I cast', 'bad_table', 'line 3'],
  ['a row with a cell too many', () => 'text,speaker\nWell, I go,Zoë', 'bad_table', 'row 2'],
  ['a printed Python value', () => "{'text': 'a'}", 'bad_json', 'json.dump'],
  ['other JSON', () => '{"spell":[{"name":"Tide Call"}]}', 'unknown_format', 'not a transcript'],
  ['a huge file', () => Buffer.alloc(65 << 20, 'a'), 'too_large', '64 MiB'],
  ['millions of lines', () => 'a\n'.repeat(2_100_000), 'too_large', '2,000,000 lines'],
  ['a Word file that unpacks too large', bomb, 'too_large', '64 MiB'],
  ['a Word file that hides its size', () => understated(bomb()), 'too_large', '64 MiB'],
  ['deep JSON', () => '['.repeat(9999), 'too_deep', '64 levels'],
  ['deep HTML', () => '<div>'.repeat(9999), 'too_deep', '512 levels'],
])('%s is refused, with its name and the cause', async (_, content, code, cause) => {
  const error = await read(content()).catch((thrown) => thrown)
  expect(error).toMatchObject({ code, message: expect.stringContaining(cause) })
  expect(error.message).toMatch(/^session\.txt/)
})

test.each([
  ['unknown headers', 'Wann;Wer;Was\n'],
  ['an unknown header above the speakers', 'Time;Wer;Text\n'],
  ['no header', ''],
])('a table with %s asks for its columns, and is then read', async (_, header) => {
  const table = `${header}0:04;Marta;It reels.\n0:10;Zoë;Fog.\n0:12;Marta;Oh.\n0:13;Zoë;Yes.`
  const error = await read(table).catch((thrown) => thrown)
  expect(error).toMatchObject({
    code: 'unknown_columns',
    message: expect.stringContaining('which column'),
  })
  expect(unknownColumnsSchema.parse(error.details).rows).toContainEqual(['0:04', 'Marta', 'It reels.'])
  expect(await rows(table, { columns: { text: 3, speaker: 2, start: 1 } })).toEqual([
    '4|Marta|It reels.',
    '10|Zoë|Fog.',
    '12|Marta|Oh.',
    '13|Zoë|Yes.',
  ])
  await expect(read(table, { columns: { text: 4 } })).rejects.toThrow('no column 4')
})

test('a format’s key forces that format', async () => {
  expect(await rows('speaker,text\nZoë,Hi', { key: 'text' })).toEqual(['||speaker,text', '||Zoë,Hi'])
  expect(await rows('{"a" b', { key: 'text' })).toEqual(['||{"a" b'])
  for (const key of ['deepgram', 'srt', 'foundry', 'roll20', 'table']) {
    await expect(read('Zoë: Hi.', { key }), key).rejects.toMatchObject({ code: 'wrong_format' })
  }
})
