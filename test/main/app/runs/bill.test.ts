import { setTimeout as sleep } from 'node:timers/promises'
import { sumBy } from 'es-toolkit'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { previewSession } from '../../../../src/main/app/runs/run-session'
import { readRun, readSession } from '../../../../src/main/campaign/sessions'
import type { RunChoice } from '../../../../src/shared/contracts/campaign'
import { quoteOf } from '../../../../src/shared/contracts/model'
import {
  chatter,
  MODEL,
  newCampaign,
  openCampaign,
  SCENE,
  withSessionInParts,
} from '../../../support/archivist'
import type { RecordedRequest, Step } from '../../../support/model-server'

const PROSE = { content: 'What a lively evening that was.' }
const KEEP = { ...MODEL, keep_answers: true }

/** A session of several parts, and a server that bills each request that it answers. */
async function billed(lines = SCENE, profile = {}) {
  const { campaign, id } = await withSessionInParts(lines)
  const server = await campaign.useModel({ prices: { input: 100, output: 100 }, ...profile })
  const bill: RecordedRequest[] = []

  /** Quotes and sends. The user cancels when the request after `answered` arrives. */
  async function send(choice: RunChoice, answered = Infinity, step?: Step) {
    const quote = quoteOf(await previewSession(campaign.folder, id, choice, campaign.settings, false))
    const [cancel, before] = [new AbortController(), bill.length]
    server.options.answer = async (request) => {
      if (bill.length - before >= answered) {
        cancel.abort()
        return { fault: 'no-headers' }
      }
      bill.push(request)
      const reply = typeof step === 'function' ? await step(request) : step
      return reply ?? (request.prompt.includes('{"moments"') ? { content: { moments: [] } } : undefined)
    }
    const error = await campaign.perform({ kind: 'run', id, choice, quote }, cancel.signal).then(
      () => null,
      (thrown) => thrown,
    )
    return { quote, failure: error?.code ?? null, message: error?.message, sent: bill.slice(before) }
  }
  /** The requests in the saved manifests, and in the jobs that have none yet. */
  async function booked() {
    const { runs, jobs = {} } = await readSession(campaign.folder, id)
    const saved = await Promise.all(runs.map((run) => readRun(campaign.folder, id, run.id)))
    const usages = [
      ...saved.map(({ manifest }) => manifest.usage),
      ...Object.values(jobs).map(({ spent }) => spent),
    ]
    return sumBy(usages, ({ requests }) => requests)
  }
  // Asked of a campaign that was just opened, as after a quit.
  const unfinished = async () => (await openCampaign(campaign.root).ask('session.view', { id })).unfinished
  return { campaign, id, bill, send, booked, unfinished }
}

const stop = fc.constantFrom(0, 1, 2, Infinity)
const step = fc.oneof(
  fc.record({ kind: fc.constantFrom('spells', 'moments', 'scenes', 'continue'), stop }),
  fc.record({ kind: fc.constantFrom('edit', 'leave', 'delete'), stop: fc.constant(0) }),
)

test('in any order of work, nothing is paid for twice, the books add up, and the quote holds', async () => {
  await fc.assert(
    fc.asyncProperty(fc.array(step, { minLength: 4, maxLength: 7 }), async (steps) => {
      const { campaign, id, bill, send, booked, unfinished } = await billed()
      const paid = new Set<string>()
      for (const [i, { kind, stop }] of steps.entries()) {
        if (kind === 'edit')
          await campaign.ask('party.edit', { kind: 'add', member: 'character', name: `Guest ${i}` })
        else if (kind === 'leave') await campaign.ask('session.dropUnfinished', { id })
        else if (kind === 'delete') {
          await campaign.ask('sessions.delete', { ids: [id] })
          await campaign.ask('session.restore', { id })
        } else {
          const [waiting] = await unfinished()
          const asked = {
            spells: {},
            moments: { find: 'moments' },
            scenes: { rechunk: 'scenes' },
            continue: waiting,
          }
          const choice = { ...asked[kind], ...KEEP } as RunChoice
          const { quote, sent, failure } = await send(choice, stop)
          expect([null, 'cancelled']).toContain(failure)
          // Asking for scenes anew is the user's choice to pay for them, and new scenes are new parts.
          const parts = sent.filter(({ asksFor }) => asksFor !== 'scenes')
          if (parts.length < sent.length || choice.rechunk) paid.clear()
          for (const { prompt, lines } of parts) {
            const part = `${prompt.includes('{"moments"')} ${lines.map((line) => line.id)}`
            expect(paid).not.toContain(part)
            paid.add(part)
          }
          if (!choice.rechunk) expect(sent.length).toBeLessThanOrEqual(quote.requests)
        }
        expect(await booked()).toBe(bill.length)
      }
    }),
    { seed: 11, numRuns: 12 },
  )
})

test('scenes that were found before a cancel are neither quoted nor sent again', async () => {
  const { send, unfinished } = await billed([...SCENE, ...chatter(1100)])
  const first = await send({ ...MODEL, rechunk: 'scenes' }, 1)
  const second = await send((await unfinished())[0], 1)
  expect([first, second].map(({ sent }) => sent[0].lines[0].id > 1)).toEqual([false, true])
  expect(second.quote.requests).toBe(first.quote.requests - 1)
})

test('the quote for new scenes gives no credit for parts that were read before', async () => {
  const campaign = await newCampaign()
  const id = await campaign.add()
  await campaign.useModel()
  await campaign.run(id, MODEL)
  expect(
    await previewSession(campaign.folder, id, { ...KEEP, rechunk: 'scenes' }, campaign.settings, false),
  ).toMatchObject({ reused_chunks: 0, requests: [{ chunk: 1 }] })
})

test('a model that answers only in prose is stopped after three requests', async () => {
  const { send, booked } = await billed([...SCENE, ...chatter(30)])
  expect(await send(MODEL, Infinity, PROSE)).toMatchObject({ failure: 'reply_not_json', sent: { length: 3 } })
  expect(await booked()).toBe(3)
})

test('with four requests at a time, prose is stopped once those under way are back', async () => {
  const { send, booked } = await billed([...SCENE, ...chatter(30)], { concurrency: 4 })
  const { failure, sent } = await send(MODEL, Infinity, () => sleep(40, PROSE))
  expect(failure).toBe('reply_not_json')
  expect(sent.length).toBeLessThanOrEqual(6)
  expect(await booked()).toBe(sent.length)
})

test('a run that goes well past its quote is paused, and can be continued', async () => {
  const { send, unfinished } = await billed([...SCENE, ...chatter(30)])
  const { quote, sent, failure } = await send(MODEL, Infinity, { content: { spell_casts: 'none' } })
  expect(failure).toBe('over_quote')
  expect(sent.length).toBeLessThanOrEqual(1.5 * quote.requests + 2)
  expect(await unfinished()).toEqual([MODEL])
})

test('a run for moments leaves the spell run to be continued, and one that sends nothing adds no run', async () => {
  const { campaign, id, send, unfinished } = await billed()
  await send(MODEL, 1)
  await send({ ...MODEL, find: 'moments' })
  expect(await unfinished()).toEqual([MODEL])
  await send(MODEL)
  const { runs } = await campaign.ask('session.view', { id })
  expect((await send(MODEL)).sent).toEqual([])
  expect(await campaign.ask('session.view', { id })).toMatchObject({ runs, unfinished: [] })
})

test.each([
  ['refuses', { content: null, message: { refusal: 'No.' } }],
  ['answers in prose', PROSE],
])('Continue comes to an end with a model that %s for most parts', async (_, reply) => {
  const { bill, send, booked, unfinished } = await billed([...SCENE, ...chatter(30)])
  const mostly = ({ lines }: RecordedRequest) => (lines[0].id > 1 ? reply : undefined)
  const first = await send(KEEP, Infinity, mostly)
  expect(first.message).toContain(
    `sent ${first.sent.length} requests, against ${first.quote.requests} quoted`,
  )
  for (let i = 0; i < 2 && (await unfinished()).length > 0; i++) await send(KEEP, Infinity, mostly)
  expect(await unfinished()).toEqual([])
  expect(bill).toHaveLength(1 + 3 * (first.quote.requests - 1))
  expect(await booked()).toBe(bill.length)
})

test('a fresh reading asks for every part again, and Continue then keeps only the new answers', async () => {
  const { send, booked, bill, unfinished } = await billed()
  await send(KEEP)
  const fresh = await send({ ...MODEL, keep_answers: false }, 1)
  expect(fresh).toMatchObject({ quote: { requests: 3 }, failure: 'cancelled' })
  expect(await unfinished()).toEqual([MODEL])
  expect(await send(KEEP)).toMatchObject({ quote: { requests: 2 }, sent: { length: 2 } })
  expect(await booked()).toBe(bill.length)
})

test('replies that are on their way when the search for scenes stops are kept and booked', async () => {
  const { send, booked, bill } = await billed([...SCENE, ...chatter(1100)], { concurrency: 4 })
  const scenes = { ...KEEP, rechunk: 'scenes' } as const
  const first = await send(scenes, Infinity, async ({ lines }) => {
    await sleep(lines[0].id === 1 ? 300 : 1000)
    return lines[0].id === 1 ? { status: 401 } : undefined
  })
  expect(first.failure).toBe('bad_key')
  expect(bill.length).toBeGreaterThan(1)
  expect(await booked()).toBe(bill.length - 1)
})

test('a search for scenes that found none is really tried again', async () => {
  const { send } = await billed()
  const scenes = { ...KEEP, rechunk: 'scenes' } as const
  expect((await send(scenes, Infinity, { content: { scenes: [] } })).failure).toBe('no_scenes')
  expect((await send(scenes)).sent[0]?.asksFor).toBe('scenes')
})
