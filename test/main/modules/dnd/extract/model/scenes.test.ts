import { expect, test } from 'vitest'
import { scenesChunker } from '../../../../../../src/main/modules/dnd/chunk/scenes'
import { invocation, sourceOf } from './lane-setup'

const session = (length: number) =>
  sourceOf(Array(length).fill(['Marta', 'The road goes on through the hills.']))
const build = async (options = {}) => scenesChunker.build({ options, references: {} })
const scenes = (...ids: number[]) => ({
  content: { scenes: ids.map((id) => ({ start_unit_id: id, title: `At ${id}` })) },
})
const range = (start_unit_id: number, end_unit_id: number, title: string) => ({
  start_unit_id,
  end_unit_id,
  annotations: { 'dnd/scenes': { title } },
})

test('scenes cover the source from its first line, whatever order they were listed in', async () => {
  const call = await invocation(session(30))
  call.server.script(scenes(20, 3, 20))
  const { ranges } = await (await build()).plan({ ...call, retries: 0 })
  expect(ranges).toEqual([range(1, 19, 'At 3'), range(20, 30, 'At 20')])
})

test('a scene that is too long is cut by size, and each piece keeps its title', async () => {
  const call = await invocation(session(30))
  call.server.script(scenes(1, 6))
  const { ranges } = await (await build({ max_units: 15, overlap_units: 2 })).plan({ ...call, retries: 0 })
  expect(ranges).toEqual([range(1, 5, 'At 1'), range(6, 20, 'At 6'), range(19, 30, 'At 6')])
})

test("windows fit the context and match the preview, and a window's edge starts no scene", async () => {
  const call = await invocation(session(200), { context_tokens: 1400, concurrency: 1 })
  const chunker = await build()
  const previewed = await chunker.requests!(call.source, call.model)
  expect(previewed.length).toBeGreaterThan(2)
  expect(call.server.requests).toEqual([])
  for (const { request } of previewed)
    expect((await call.model.budget(request)).room).toBeGreaterThanOrEqual(0)

  const { ranges } = await chunker.plan({ ...call, retries: 0 })
  expect(call.server.requests.map(({ body }) => body.messages[1].content)).toEqual(
    previewed.map(({ request }) => request.parts[1].text),
  )
  expect(ranges).toEqual(
    Array.from({ length: 10 }, (_, n) => range(n * 20 + 1, n * 20 + 20, `Scene from line ${n * 20 + 1}`)),
  )
})

test.each([
  ['a line outside the window', scenes(1, 99)],
  ['no scenes', scenes()],
  ['prose', { content: 'A fine story.' }],
])('a reply with %s is asked for again, and with no usable reply there is no plan', async (_, bad) => {
  const call = await invocation(session(10))
  const chunker = await build()
  call.server.script(bad, scenes(1), bad, bad)
  expect((await chunker.plan({ ...call, retries: 1 })).ranges).toEqual([range(1, 10, 'At 1')])
  await expect(chunker.plan({ ...call, retries: 1 })).rejects.toMatchObject({ code: 'no_scenes' })
  expect(call.server.requests).toHaveLength(4)
})

test('one unread window among read ones is an untitled range, with a warning', async () => {
  const call = await invocation(session(200), { context_tokens: 2000 })
  call.server.scriptUnit(200, { content: null, message: { refusal: 'No.' } })
  const { ranges, warnings } = await (await build()).plan({ ...call, retries: 0 })
  expect(ranges.at(-1)).toEqual({
    start_unit_id: ranges.at(-2)!.end_unit_id + 1,
    end_unit_id: 200,
    annotations: {},
  })
  expect(warnings).toMatchObject([{ code: 'scenes_unread', message: expect.stringContaining('refused') }])
})

test('a line that no window can hold is refused before anything is sent', async () => {
  const call = await invocation(
    sourceOf([
      ['Tom', 'Hello.'],
      ['Marta', 'word '.repeat(1300)],
    ]),
    { context_tokens: 1400 },
  )
  await expect((await build()).plan({ ...call, retries: 0 })).rejects.toThrow('line 2')
  expect(call.server.requests).toEqual([])
})
