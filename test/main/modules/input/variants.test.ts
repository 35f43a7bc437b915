import { strToU8, zipSync } from 'fflate'
import { describe, expect, test } from 'vitest'
import { read, rows } from './reading'

const TIMED = ['4|Marta|It reels.', '10|Zoë|I cast Fog Cloud.', '14|Marta|Go on.']
const UNTIMED = TIMED.map((row) => row.replace(/^\d+/, ''))
const turns = [
  { s: 4, e: 9, who: 'Marta', text: 'It reels.' },
  { s: 10, e: 13, who: 'Zoë', text: 'I cast Fog Cloud.' },
  { s: 14, e: 16, who: 'Marta', text: 'Go on.' },
]

/** The three turns, with {s} and {e} as two digits of seconds, {n} as a count, {who} and {text}. */
function written(pattern, between = '\n') {
  const two = (seconds) => String(seconds).padStart(2, '0')
  return turns
    .map(({ s, e, who, text }, i) =>
      pattern.replace(
        /\{(s|e|n|who|text)\}/g,
        (_, key) => ({ s: two(s), e: two(e), n: i + 1, who, text })[key],
      ),
    )
    .join(between)
}
const json = (shape, entry) => JSON.stringify(shape(turns.map(entry)))
const word = (body) =>
  zipSync({ 'word/document.xml': strToU8(`<w:document><w:body>${body}</w:body></w:document>`) })
const paragraph = (text) => `<w:p><w:r><w:t>${text}</w:t></w:r></w:p>`

describe('a scene with times', () => {
  test.each([
    '[0:{s}] {who}: {text}',
    '(00:00:{s}) {who}: {text}',
    '00:00:{s} {who}: {text}',
    '00:00:{s},000 {who}: {text}',
    '00:{s} - {who}: {text}',
    '00:{s} | {who}: {text}',
    '00:00:{s}\t{who}: {text}',
    '00:00:{s} --> 00:00:{e} {who}: {text}',
    '[{s}.00s -> {e}.00s] {who}: {text}',
    '[00:{s}.00]{who}: {text}',
    '[0m{s}s] {who}: {text}',
    '[00:00:{s}] <{who}> {text}',
    '[00:00:{s}] [{who}] {text}',
    '[00:00:{s}] [{who}]: {text}',
    '[00:00:{s}] {who}:\n{text}\n',
    '[00:00:{s}]\n{who}: {text}\n',
    '{who} (00:{s}): {text}',
    '{who} (00:{s}):\n{text}\n',
    '{who} [00:00:{s}]: {text}',
    '{who} [00:00:{s}] {text}',
    '[{who}] (00:{s}): {text}',
    '[{who} 00:{s}] {text}',
    '{who} 00:{s}: {text}',
    '{who}: [00:{s}] {text}',
    '{who}: 00:00:{s} {text}',
    '{who} 0:{s}\n{text}',
    '{who} | 00:{s}\n{text}\n',
    '{who}\t0:{s}\n{text}\n',
    '00:00:{s} {who}\n{text}',
    '0:{s} - {who}\n  {text}\n',
    '{who}\n00:{s}\n{text}\n',
    '00:{s}\n{who}\n{text}\n',
    '**{who}** (00:{s}): {text}\n',
    '**[00:{s}] {who}:** {text}\n',
    '- [00:{s}] **{who}**: {text}',
    '**{who}** *[00:{s}]*: {text}\n',
    '### {who} (0:{s})\n\n{text}\n',
    '{n}\n00:00:{s},000 --> 00:00:{e},000\n{who}: {text}',
    '{n}\n00:00:{s},000 --> 00:00:{e},000\n{who}: {text}\n ',
    '{n}\n\n00:00:{s},000 --> 00:00:{e},000\n\n{who}: {text}\n\n',
    '0:0:{s}.0-->0:0:{e}.0\n{who}: {text}\n',
    '{n}\n00:00:{s}:000 -> 00:00:{e}:000 X1:40 X2:600\n{\\an8}<font color="red">{who}:</font> {text}\n',
    '{n}\n00:00:{s} --> 00:00:{e}\n{who}:\n{text}\n',
    '{n}\n00.00.{s},000 --> 00.00.{e},000\n- {who}: {text}\n',
    '{n}\n00:{s},000 --> 00:{e},000\n&gt;&gt; {who}: {text}\n',
    '0:00:{s}.000,0:00:{e}.000\n{who}: {text}\n',
    '0:0:{s}.0 --> 0:0:{e}.0\n{who}\n{text}',
    '{"start": "00:00:{s}", "speaker": "{who}", "text": "{text}"}',
  ])('reads from %j', async (pattern) => {
    expect(await rows(written(pattern))).toEqual(TIMED)
  })

  test.each([
    [
      'WEBVTT - a title\n\nSTYLE\n::cue { color: red }\n\nNOTE I cast Wish\n\n',
      'cue {n}\n00:{s}.000 --> 00:{e}.000 line:0\n<v.loud {who}>{text}\n\nNOTE\nI cast Wish\n',
    ],
    ['WEBVTT\n', 'a1b2/{n}-0\n00:{s}.000 --> 00:{e}.000\n<v {who}>{text}</v>'],
    ['[Script Info]\n[Events]\n', 'Dialogue: 0,0:00:{s}.00,0:00:{e}.00,Default,{who},0,0,0,,{\\i1}{text}'],
    [
      'Ferry\nSat, Mar 14, 2026 7:30PM • 1:00:12\nSUMMARY KEYWORDS\nghoul, fog\nSPEAKERS\nMarta, Zoë\n\n',
      '{who}  0:{s}\n{text}\n',
    ],
    [
      'whisper_init_from_file: loading model\nmain: processing\n\n',
      '[00:00:{s}.000 --> 00:00:{e}.000]  {who}: {text}',
    ],
    ['Session 12, by the ferry;;\n;;\nTEXT;Start Time;Speaker Name\n', '{text};{s},0;{who}\n;;'],
    ['sep=;\n"who";"start (ms)";"said"\n', '"{who}";"{s}000";"{text}"'],
    ['Line,From,To,Name,Dialogue\n', '{n},0:{s},0:{e},{who},{text}'],
    ['time, speaker, text\n', '0:{s}, {who}, "{text}"'],
    ['start,end,text\n', '{s}000,{e}000,"{who}: {text}"'],
    ['Timecode\tSpeaker\tTranscript\n', '00:00:{s} - 00:00:{e}\t{who}\t{text}'],
    ['# Notes\n\n| Time | Who | Text |\n|:--|---|---|\n', '| 0:{s} | **{who}** | {text} |'],
    [
      '<html><table><tr><th>Time<th>Speaker<th>Text</tr>',
      '<tr><td>0:{s}</td><td>{who}</td><td><p>{text}</p></td></tr>',
    ],
  ])('reads from %j', async (top, pattern) => {
    expect(await rows(top + written(pattern))).toEqual(TIMED)
  })

  test.each([
    json(
      (list) => list,
      ({ s, who, text }) => ({ Start: s, Speaker: who, Text: text }),
    ),
    json(
      (segments) => ({ segments }),
      ({ s, e, who, text }) => ({ start: s, end: e, speaker: who, text }),
    ),
    json(
      (list) => ({ data: { transcript: { sentences: list } } }),
      ({ s, who, text }) => ({ start_ms: s * 1000, speaker: { name: who }, text }),
    ),
    json(
      (chunks) => ({ text: 'all', chunks }),
      ({ s, who, text }) => ({ timestamp: [s, null], speaker: who, text }),
    ),
    json(
      (list) => ({ results: { transcripts: [{ transcript: 'all' }], audio_segments: list } }),
      ({ s, who, text }) => ({ start_time: `${s}.0`, speaker_label: who, transcript: text }),
    ),
    json(
      (monologues) => ({ monologues }),
      ({ s, who, text }) => ({ speaker: who, elements: [{ value: text, ts: s }] }),
    ),
    json(
      (words) => ({ text: 'all', words: words.flat() }),
      ({ s, who, text }) => text.split(/( )/).map((piece) => ({ text: piece, start: s, speaker_id: who })),
    ),
    json(
      (words) => ({ audio_url: '', utterances: null, words: words.flat() }),
      ({ s, who, text }) => text.split(' ').map((piece) => ({ text: piece, start: s * 1000, speaker: who })),
    ),
  ])('reads from %s', async (content) => {
    expect(await rows(content)).toEqual(TIMED)
  })

  test('reads from a table in Word, without its deleted text', async () => {
    const row = (cells) =>
      `<w:tr>${cells.map((cell) => `<w:tc>${paragraph(cell)}<w:del>${paragraph('gone')}</w:del></w:tc>`).join('')}</w:tr>`
    const body = [['Time', 'Speaker', 'Text'], ...turns.map(({ s, who, text }) => [`0:${s}`, who, text])].map(
      row,
    )
    expect(await rows(word(`${paragraph('Session 12')}<w:tbl>${body.join('')}</w:tbl>`))).toEqual(TIMED)
  })
})

test.each([
  '{who}:{text}',
  '{who} : {text}\n',
  '{who}:\t{text}',
  '{who}：{text}',
  '{who}:\n{text}\n',
  '{who}:\n\n{text}\n',
  '{who} — {text}',
  '{who}\n{text}\n',
  '<{who}> {text}',
  '>> {who}: {text}',
  '{n}. {who}: {text}',
  '**{who}** {text}\n',
  '**{who}**\n{text}\n',
  '> *{who}:* {text}',
  '- [[People/Someone|{who}]]: {text}',
  '[19:30:{s}] {who}: {text}',
  '[7:30 PM] {who}: {text}',
  '2026-03-14 19:30:{s} {who}: {text}',
  '[14.03.2026, 19:30:{s}] {who}: {text}',
  '19:30:{s} From {who} to Everyone: {text}',
  '19:30:{s} From {who} to Everyone:\n\t{text}',
  '{who} — Today at 7:30 PM\n{text}',
  '{who} — 3/14/2026 7:30 PM\n{text}',
  '[{who}] 00:10:{s}\n{text}\n',
  '[14.3.2026, 19:30:{s}] {who}\n{text}\n---------------------------',
  '<p><b>{who}:</b> {text}</p>',
  '<div class=chatlog__message><span class=chatlog__author>{who}</span> <span class=chatlog__timestamp>7:30</span><div>{text}</div></div>',
  '{"speaker":{"alias":"{who}"},"timestamp":17735166{s}000,"content":"<p>{text}</p>"}',
])('a scene with no offsets reads from %j', async (pattern) => {
  expect(await rows(written(pattern))).toEqual(UNTIMED)
})

const cue = (second, text) => `00:00:${second},000 --> 00:00:${second + 1},000\n${text}\n\n`

test.each([
  [
    'a long speech in seconds is not milliseconds',
    `start,end,text\n5,200,${'so '.repeat(900)}on`,
    [`5||${'so '.repeat(900)}on`],
  ],
  [
    'a verb before a colon is speech',
    'Marta: One.\n\nIlse casts: Fog\n---\nZoë: Two.',
    ['|Marta|One.', '|Marta|Ilse casts: Fog', '|Zoë|Two.'],
  ],
  [
    'an unlabelled cue of Zoom is nobody’s',
    `WEBVTT\n\n${cue(1, 'Marta: One.')}${cue(3, 'Two.')}${cue(5, 'Zoë: Three.')}`,
    ['1|Marta|One.', '3||Two.', '5|Zoë|Three.'],
  ],
  ['a comment may stand above JSON', '// exported\n{"text":"One."}', ['||One.']],
  ['a terminal’s colours are not text', '\x1b[32m[0:04]\x1b[0m\xa0Zoë: One.', ['4|Zoë|One.']],
  [
    'a colon in speech is no label',
    'We go.\nPlan B: we run.\nFine.\nNote: it is dark.\nRun.',
    ['||We go.', '||Plan B: we run.', '||Fine.', '||Note: it is dark.', '||Run.'],
  ],
  [
    'commas in speech make no table',
    'Well, I go.\nNo, wait.\nFine, stay.',
    ['||Well, I go.', '||No, wait.', '||Fine, stay.'],
  ],
  [
    'words of a header in speech make no table',
    'Marta: Hello.\nTime, text, whatever you like\nZoë: Hi.',
    ['|Marta|Hello. Time, text, whatever you like', '|Zoë|Hi.'],
  ],
  [
    'a time in speech is no stamp',
    'Hello.\n7:30 suits me.\nWe meet at 7:30\nGood.',
    ['||Hello.', '||7:30 suits me.', '||We meet at 7:30', '||Good.'],
  ],
  ['one line has its speaker', 'Zoë: I cast it: now.', ['|Zoë|I cast it: now.']],
  [
    'a wrapped line joins its turn',
    'Zoë: I cast Fog\nCloud. Here is the\nplan: run.\n[laughter]\nMarta: Fine.',
    ['|Zoë|I cast Fog Cloud. Here is the plan: run.', '||[laughter]', '|Marta|Fine.'],
  ],
  [
    'a later paragraph keeps its speaker',
    'Marta: One.\n\nTwo.\n\nZoë: Three.',
    ['|Marta|One.', '|Marta|Two.', '|Zoë|Three.'],
  ],
  [
    'a label may be any display name',
    'zoe.l: a\nDr. Reyes (he/him): b\n🎲 Marta | DM: c\nthe_dm: d\n李雷: e',
    ['|zoe.l|a', '|Dr. Reyes (he/him)|b', '|🎲 Marta | DM|c', '|the_dm|d', '|李雷|e'],
  ],
  [
    'an unlabelled line of WhisperX is nobody’s',
    '[SPEAKER_00]: One.\nTwo.\n[SPEAKER_01]: Three.',
    ['|SPEAKER_00|One.', '||Two.', '|SPEAKER_01|Three.'],
  ],
  [
    'an unlabelled cue of WhisperX is nobody’s',
    cue(1, '[SPEAKER_00]: One.') + cue(3, 'Two.'),
    ['1|SPEAKER_00|One.', '3||Two.'],
  ],
  [
    'a subtitle’s label holds until a change',
    cue(1, 'MARTA: One.') + cue(3, 'Two.') + cue(5, '>> Three.'),
    ['1|MARTA|One.', '3|MARTA|Two.', '5||Three.'],
  ],
  ['two speakers in one cue are two units', cue(1, 'MARTA: One.\nZOË: Two.'), ['1|MARTA|One.', '1|ZOË|Two.']],
  [
    'a spoken number is no cue number',
    `1\n${cue(1, '17')}2\n${cue(3, 'I rolled\n3')}3\n${cue(5, '4')}`,
    ['1||17', '3||I rolled 3', '5||4'],
  ],
  ['a line said twice stays twice', cue(1, 'No.') + cue(2, 'No.'), ['1||No.', '2||No.']],
  [
    'a caption that grows is one unit',
    cue(1, 'I') + cue(2, 'I cast') + cue(3, 'I cast it'),
    ['1||I cast it'],
  ],
  ['signs and arrows in a cue are speech', cue(1, 'hp < 5 --> run > walk'), ['1||hp < 5 --> run > walk']],
  [
    'whisper.cpp names its speakers',
    '[00:00:01.000 --> 00:00:02.000]  (speaker 0) One.\n[00:00:03.000 --> 00:00:04.000]  (speaker ?) Two.',
    ['1|speaker 0|One.', '3||Two.'],
  ],
  [
    'Whisper’s quotes are speech',
    'start\tend\ttext\n0\t2000\t"Get down\n2000\t4000\tnow"',
    ['0||"Get down', '2||now"'],
  ],
  ['a backslash may escape a quote', 'start,end,text\n0,2000," Say \\"go\\", now"', ['0||Say "go", now']],
  ['spaces may stand around a quoted cell', 'speaker,text\n"Zoë" , "Well, I go" ', ['|Zoë|Well, I go']],
  ['a cell may begin with quoted speech', 'speaker,text\nZoë,"Run" he says', ['|Zoë|"Run" he says']],
  ['an unquoted comma stays in the last column', 'speaker,text\nZoë,Well, I go', ['|Zoë|Well, I go']],
  [
    'whole seconds are not milliseconds',
    'start,end,text\n3605,3608,One\n3609,3612,Two',
    ['3605||One', '3609||Two'],
  ],
  [
    'Python’s NaN is an unknown time, but stays in speech',
    '{"segments":[{"start":NaN,"text":"a: NaN, b"},{"text":null},{"start":-Infinity,"speaker":0,"text":"c"}]}',
    ['||a: NaN, b', '|0|c'],
  ],
  ['JSON with only its whole text is one unit', '{"text":" One. Two."}', ['||One. Two.']],
  [
    'a stray byte spoils nothing else',
    Buffer.concat([Buffer.from('Zoë: it'), Buffer.of(0x92), Buffer.from('s Maëlle’s\0')]),
    ['|Zoë|it\ufffds Maëlle’s'],
  ],
  [
    'windows-1252 that is UTF-8 by chance is still windows-1252',
    Buffer.from('Zo\xeb: \x93Zo\xeb\x85\x94 ok', 'latin1'),
    ['|Zoë|“Zoë…” ok'],
  ],
  [
    'a Roll20 emote is nobody’s',
    '<div id="textchat"><div class="message general"><span class="by">Zoë:</span>Hi</div><div class="message emote">Ilse waves</div></div>',
    ['|Zoë|Hi', '||Ilse waves'],
  ],
  [
    'a card in Roll20’s data starts with its name',
    `<script>var msgdata = "${btoa(JSON.stringify([{ a: { who: 'Ilse', rolltemplate: 'spell', content: '{{level=evocation 1}} {{v=1}} {{name=Magic Missile}} {{description=Darts for $[[0]].}}', inlinerolls: [{ results: { total: 9 } }] } }]))}"</script>`,
    ['|Ilse|Magic Missile evocation 1 Darts for 9.'],
  ],
])('%s', async (_, content, expected) => {
  expect(await rows(content)).toEqual(expected)
})

test.each([
  ['{who}: {text}', UNTIMED],
  ['[{who}]: {text}', UNTIMED],
  ['[0:{s}] {who}: {text}', TIMED],
])('a session of %j on one line keeps its speakers', async (pattern, expected) => {
  expect(await rows(written(pattern, ' '))).toEqual(expected)
})

test.each([
  ['4,000', '3,605,000'],
  ['4.0', '3,605.0'],
  ['4,0', '3.605,0'],
  ['4 000', '3 605 000'],
  ['4.0E+00', '3.605e3'],
])('a spreadsheet’s times may be %s and %s', async (first, second) => {
  const table = `# Exported\nstart;text\n${first};One\n${second};Two`
  expect(await rows(table)).toEqual(['4||One', '3605||Two'])
  expect((await read(table)).format).toBe('table')
})

test('a code fence around a file makes no difference', async () => {
  expect(
    await rows(
      `\`\`\`json\n${JSON.stringify(turns.map(({ s, ...turn }) => ({ start: s, ...turn })))}\n\`\`\`\n`,
    ),
  ).toEqual(TIMED)
})

test('a list of segments in Whisper’s shape may name speakers and count time in its own way', async () => {
  const segments = turns.map(({ s, e, who, text }) => ({
    start: s * 1000,
    end: e * 1000,
    speaker_id: who,
    text,
  }))
  expect(await rows(JSON.stringify({ text: '', segments }))).toEqual(TIMED)
})

test('a long turn is split into its sentences, or at spaces', async () => {
  expect(await rows(`Zoë: ${'Ask Dr. Reyes. '.repeat(300)}`)).toEqual(Array(300).fill('|Zoë|Ask Dr. Reyes.'))
  const { units } = await read('words '.repeat(1000))
  expect(units.map(({ text }) => text.length)).toEqual([3995, 2003])
})

test.each([
  [
    '{"text":"a","segments":[{"start":0,"text":"a"},{"start":1,"text":" "},{}]}',
    'session.txt: skipped 2 entries with no text.',
  ],
  [`1\n${cue(1, 'One.')}2\n00:00:0`, 'may be cut off'],
  [`${cue(1, 'One.')}00:0x:03 --> ?\nTwo.`, 'the timing of 1 of its cues could not be read'],
  ['time,text\n0:04,One\nsoon,Two', 'the time of 1 of its rows could not be read'],
  ['AuthorID,Author,Date,Content\n1,zoe,,!cast fog\n2,Avrae,,', 'Export the channel as JSON'],
])('what is left out of %j is in a warning', async (content, message) => {
  expect((await read(content)).warnings[0].message).toContain(message)
})

test("line numbers are dropped, and a diariser's numbers are not", async () => {
  expect(await rows(written('[{n}] 00:00:{s} {who}: {text}'))).toEqual(TIMED)
  expect(await rows(written('[{n}] {who}: {text}'))).toEqual(UNTIMED)
  expect(await rows('[1] It reels.\n[2] Ouch.\n[1] Go on.')).toEqual([
    '|1|It reels.',
    '|2|Ouch.',
    '|1|Go on.',
  ])
})
