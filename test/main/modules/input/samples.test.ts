import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import iconv from 'iconv-lite'
import { describe, expect, test } from 'vitest'
import { formats } from '../../../../src/main/modules/input'
import { file, readFiles, sample, samples } from './reading'

const expected = JSON.parse(readFileSync(join(samples, 'transcripts/expected.json'), 'utf8'))
const scene = JSON.parse(readFileSync(join(samples, 'scene.json'), 'utf8'))
const words = (parts) =>
  parts
    .map(({ text }) => text)
    .join(' ')
    .toLowerCase()
    .replace('[blank_audio]', '')
    .replaceAll('’', "'")
    .match(/[\w&']+/g)

const resaved = {
  'CRLF and a BOM': (text) => Buffer.from(`\uFEFF${text.replaceAll('\n', '\r\n')}`),
  CR: (text) => Buffer.from(text.replaceAll('\n', '\r')),
  'UTF-16 with a BOM': (text) => iconv.encode(text, 'utf-16le', { addBOM: true }),
  'UTF-16LE without a BOM': (text) => iconv.encode(text, 'utf-16le'),
  'UTF-16BE without a BOM': (text) => iconv.encode(text, 'utf-16be'),
  'windows-1252': (text) => iconv.encode(text, 'windows-1252'),
  'decomposed accents': (text) => Buffer.from(text.normalize('NFD')),
  'blank lines around it': (text) => Buffer.from(`\n\n${text}\n\n\n`),
  'trailing spaces': (text) => Buffer.from(text.replaceAll('\n', '  \n')),
}

describe.each(Object.keys(expected))('%s', (name) => {
  test('has the expected units, speakers and first turn', async () => {
    const { units, format } = await readFiles([sample(name)])
    const [{ speaker, start, text }] = units
    expect({
      units: units.length,
      speakers: [...new Set(units.map((unit) => unit.speaker).filter(Boolean))],
      first: { speaker, start_seconds: start, text },
      notes: expected[name].notes,
    }).toEqual(expected[name])
    expect(formats.map(({ key }) => key)).toContain(format)
    expect((await readFiles([sample(name)], { key: format })).units).toEqual(units)
  })

  test.skipIf(/\/|card|bot/.test(name))('holds every word of the scene, once', async () => {
    expect(words((await readFiles([sample(name)])).units)).toEqual(words(scene.turns))
  })

  test.skipIf(name.endsWith('.docx'))('reads the same however it was saved', async () => {
    const original = sample(name)
    const { units } = await readFiles([original])
    const text = original.bytes
      .toString()
      .replace(/^\uFEFF/, '')
      .replaceAll('\r\n', '\n')
    for (const [how, save] of Object.entries(resaved)) {
      const fileName = name.includes('/') ? original.name : 'renamed.dat'
      expect((await readFiles([file(fileName, save(text))])).units, how).toEqual(units)
    }
  })
})

test.each(['craig', 'tasmas'])('the tracks in %s merge into the scene', async (folder) => {
  const names = readdirSync(join(samples, 'transcripts', folder)).reverse()
  const { units } = await readFiles(names.map((name) => sample(`${folder}/${name}`)))
  const accounts = { Marta: 'marta_dm', Zoë: 'zoe.l', Tobias: 'tobias77' }
  expect(units.map(({ speaker, text }) => [speaker, text])).toEqual(
    scene.turns.map(({ speaker, text }) => [accounts[speaker], text]),
  )
})
