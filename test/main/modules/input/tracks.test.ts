import { expect, test } from 'vitest'
import { isIgnoredFile, isTrackSet } from '../../../../src/main/modules/input'
import { file, readFiles } from './reading'

async function merged(files) {
  const { units, warnings } = await readFiles(Object.entries(files).map(([name, text]) => file(name, text)))
  return {
    said: units.map(({ speaker, text }) => `${speaker}: ${text}`),
    warnings: warnings.map(({ message }) => message),
  }
}

test.each([
  [['1-marta.flac.txt', '2-zoe.flac.txt', 'info.txt', '1-marta.flac'], true],
  [['1-marta_0.ogg.words.json', '2-zoe_0.ogg.words.json', 'transcript.txt'], true],
  [['1-marta_dm.srt', '2-zoe.srt'], true],
  [['1-marta.flac.txt'], false],
  [['1-intro.txt', '2-ferry.txt'], false],
  [['1-session.mp3.txt', '2-the session.mp3.txt'], false],
  [['2026-03-14.wav.txt', '2026-03-21.wav.txt'], false],
  [['14-03-2026.wav.txt', '21-04-2026.wav.txt'], false],
])('%j are tracks: %s', (names, expected) => {
  expect(isTrackSet(names)).toBe(expected)
})

test('audio, hidden files and Craig’s notes are ignored', () => {
  const names = [
    'a.FLAC',
    '.DS_Store',
    'info.txt',
    'raw.dat',
    '~$notes.docx',
    'party.yml',
    'a.flac.txt',
    'a.json',
  ]
  expect(names.filter((name) => !isIgnoredFile(name))).toEqual(['a.flac.txt', 'a.json'])
})

test('a track’s file names its speaker, whatever the recogniser called them', async () => {
  const { said } = await merged({
    'Zoë.txt': '[0:05] [SPEAKER_00]: Two.',
    'Marta.wav.txt': '[0:01] One.\n[0:09] Three.',
  })
  expect(said).toEqual(['Marta: One.', 'Zoë: Two.', 'Marta: Three.'])
})

test('a label in a numbered track is speech', async () => {
  expect((await merged({ '1-zoe.flac.txt': '[0:05] Fog Cloud: on the deck.' })).said).toEqual([
    'zoe: Fog Cloud: on the deck.',
  ])
})

test('a numbered session is no track', async () => {
  expect((await merged({ '12-ferry.txt': 'One.' })).said).toEqual(['null: One.'])
})

test('a track is read once, and a silent or merged one not at all', async () => {
  const { said, warnings } = await merged({
    '1-marta.txt': 'One.',
    '1-marta.srt': '1\n00:00:01,000 --> 00:00:02,000\nOne.',
    '2-zoe.txt': '',
    'transcript.txt': 'marta: One.',
  })
  expect(said).toEqual(['marta: One.'])
  expect(warnings).toHaveLength(3)
})

test('a track with no times comes last, with a warning', async () => {
  expect(await merged({ '1-marta.txt': 'One.', '2-zoe.txt': '[0:05] Two.' })).toEqual({
    said: ['zoe: Two.', 'marta: One.'],
    warnings: [expect.stringContaining('1-marta.txt: it has no times')],
  })
})

test('whole sessions are not merged as if they were tracks', async () => {
  const session = '[0:01] Marta: One.\n[0:02] Zoë: Two.'
  await expect(merged({ 'a.txt': session, 'b.txt': session })).rejects.toMatchObject({
    code: 'several_sessions',
  })
})
