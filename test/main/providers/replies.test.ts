import { expect, test } from 'vitest'
import type { Reply } from '../../support/model-server'
import { ANSWER, connect, requestFor } from './client-setup'

const json = JSON.stringify(ANSWER)
const none = '{"spell_casts":[]}'

test.each<[string, Reply]>([
  ['plain', { content: json }],
  ['in a code fence', { content: '```json\n' + json + '\n```' }],
  ['inside prose with stray braces', { content: `Here {it} is, {"as asked: ${'\n'}${json}\nEnjoy :-}` }],
  ['after thoughts that hold a draft', { content: `<think>Maybe ${none}?</think>\n${json}` }],
  ['after thoughts whose opening tag was in the template', { content: `Maybe ${none}?</think>${json}` }],
  ['after an unclosed <think>', { content: `<think>Maybe ${none}? No.\n${json}` }],
  ['only in reasoning_content', { content: '', message: { reasoning_content: json } }],
  ['only in reasoning', { content: null, message: { reasoning: `So: ${json}` } }],
  ['beside reasoning that differs', { content: json, message: { reasoning: none } }],
  [
    'in content parts',
    { content: null, message: { content: [{ type: 'thinking' }, { type: 'text', text: json }] } },
  ],
  ['with no finish reason', { content: json, finishReason: null }],
])('the answer is read when it comes %s', async (_, reply) => {
  const { model, ask } = await connect()
  model.script(reply)
  expect(await ask()).toMatchObject({ kind: 'json', value: ANSWER })
})

test.each<[string, Reply, string]>([
  ['prose', { content: 'Nobody casts anything.' }, 'reply_not_json'],
  ['half the JSON', { content: json.slice(0, -2) }, 'reply_not_json'],
  ['two different answers', { content: `${json} or, with no cast, ${none}` }, 'reply_not_json'],
  ['an example, then a broken answer', { content: `Not ${none} but ${json.slice(0, -2)}` }, 'reply_not_json'],
  [
    'thoughts that only quote the example',
    { content: `<think>If none, ${none}. Let me see` },
    'reply_not_json',
  ],
  ['thoughts and no answer', { content: `<think>${none}</think>` }, 'reply_not_json'],
  [
    'reasoning that only quotes the example',
    { content: '', message: { reasoning: `${none} hmm` } },
    'reply_empty',
  ],
  ['megabytes of braces', { content: '{"'.repeat(1_000_000) }, 'reply_not_json'],
  ['JSON nested too deep', { content: '['.repeat(100) + ']'.repeat(100) }, 'reply_not_json'],
  ['null content', { content: null }, 'reply_empty'],
  ['empty content', { content: '' }, 'reply_empty'],
  ['only spaces', { content: ' \n  ' }, 'reply_empty'],
  ['no choices', { status: 200, body: { choices: [] } }, 'reply_empty'],
  ['a refusal', { content: null, message: { refusal: 'No.' } }, 'refusal'],
  ['a refusal beside an empty list', { content: none, message: { refusal: 'No.' } }, 'refusal'],
  ['a cut reply', { content: json.slice(0, 20), finishReason: 'length' }, 'reply_cut'],
  ['a cut reply with no content', { content: null, finishReason: 'length' }, 'reply_cut'],
  ['a filtered reply', { content: none, finishReason: 'content_filter' }, 'content_filter'],
  [
    'an unknown finish reason',
    { content: none, finishReason: 'insufficient_system_resource' },
    'reply_unfinished',
  ],
  [
    'an error inside a 200',
    { status: 200, body: { error: { code: 502, message: 'Down' } } },
    'provider_error',
  ],
  ['a text error inside a 200', { status: 200, body: { error: 'Down' } }, 'provider_error'],
  ['an overflow inside a 200', { status: 200, body: { error: 'context length passed' } }, 'context_overflow'],
  ['an error as the finish reason', { content: none, finishReason: 'error' }, 'provider_error'],
  ['a web page', { status: 200, body: '<html>Sign in</html>' }, 'bad_envelope'],
  ['a broken envelope', { status: 200, body: '{"choices":[{' }, 'bad_envelope'],
  ['no body', { status: 204 }, 'bad_envelope'],
  ['endless white space', { fault: 'endless-whitespace' }, 'reply_too_large'],
])('%s is a failed attempt, never "no spells"', async (_, reply, reasonCode) => {
  const { model, ask } = await connect()
  model.script(reply)
  expect(await ask()).toMatchObject({ kind: 'unusable', reasonCode })
  expect(model.requests).toHaveLength(1)
})

test('a cut reply names the setting to raise, and its tokens are counted', async () => {
  const { model, ask } = await connect({ max_reply_tokens: 50 })
  model.script({ content: '{', finishReason: 'length', usage: { prompt_tokens: 30, completion_tokens: 50 } })
  expect(await ask()).toMatchObject({
    message: expect.stringContaining('max_reply_tokens'),
    usage: { paid_tokens: 80 },
  })
  expect(model.requests[0].body.max_tokens).toBe(50)
})

test('a plausible reply to a prompt that was silently cut is distrusted', async () => {
  const { model, ask } = await connect({ server: 'ollama' })
  const long = requestFor(1, 'We walk along the river until night falls. '.repeat(600))
  model.script({ content: none, usage: { prompt_tokens: 2050, completion_tokens: 8 } })
  expect(await ask(long)).toMatchObject({
    reasonCode: 'prompt_truncated',
    message: expect.stringMatching(/only 2,050 .*OLLAMA_CONTEXT_LENGTH/),
  })
  expect(await ask(long)).toMatchObject({ kind: 'json' })
})

const counts = { prompt_tokens: 1000, completion_tokens: 100 }
test.each<[string, object | null, (number | null)[]]>([
  ['plain counts', counts, [1000, null, 1100, 0.003]],
  ['cached tokens', { ...counts, prompt_tokens_details: { cached_tokens: 800 } }, [1000, 800, 300, 0.0018]],
  [
    'cache writes',
    { ...counts, prompt_tokens_details: { cache_write_tokens: 800 } },
    [1000, null, 1100, 0.0034],
  ],
  [
    'reasoning tokens',
    { ...counts, completion_tokens_details: { reasoning_tokens: 60 } },
    [1000, null, 1100, 0.003],
  ],
  ["the server's own cost", { ...counts, cost: 0.5 }, [1000, null, 1100, 0.5]],
  ['null details', { ...counts, prompt_tokens_details: null }, [1000, null, 1100, 0.003]],
  ['zeros', { prompt_tokens: 0, completion_tokens: 0 }, [null, null, null, null]],
  ['nonsense', { prompt_tokens: 'many', completion_tokens: -1 }, [null, null, null, null]],
  ['nothing', null, [null, null, null, null]],
])('usage is recorded from %s', async (_, usage, [prompt_tokens, cached_tokens, paid_tokens, cost]) => {
  const { model, ask } = await connect({ prices: { input: 2, cached_input: 0.5, output: 10 } })
  model.script({ content: json, usage })
  expect(await ask()).toMatchObject({
    kind: 'json',
    usage: { requests: 1, prompt_tokens, cached_tokens, paid_tokens, cost },
  })
})

test.each([
  ['other', 511, { kind: 'json', warning: { code: 'prompt_uncounted' } }],
  ['other', 512, { reasonCode: 'prompt_truncated' }],
  ['ollama', 130, { reasonCode: 'prompt_truncated' }],
])(
  'a server of kind %s that counts %i tokens in a long prompt gives %j',
  async (server, prompt_tokens, reply) => {
    const { model, ask } = await connect({ server })
    model.script({ content: none, usage: { prompt_tokens, completion_tokens: 8 } })
    expect(await ask(requestFor(1, 'We walk along the river. '.repeat(600)))).toMatchObject(reply)
  },
)
