import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { readdirSync, renameSync, rmSync, utimesSync } from 'node:fs'
import { join } from 'node:path'
import { fileURLToPath } from 'node:url'
import fc from 'fast-check'
import { build } from 'vite'
import { expect, test } from 'vitest'
import { evidenceOf } from '../../../src/shared/wording/cast-words'
import { temporaryFolder } from '../../support/folders'
import { openCampaign, SCENE, withSession } from '../../support/archivist'

const LIVES = 14

test('whenever the process is killed, every import, decision and moment that it acknowledged is there', async () => {
  const [root, scratch] = [temporaryFolder(), temporaryFolder()]
  await build({
    configFile: false,
    logLevel: 'error',
    publicDir: false,
    ssr: { noExternal: true, target: 'node' },
    build: {
      ssr: fileURLToPath(new URL('soak-victim.ts', import.meta.url)),
      outDir: scratch,
      emptyOutDir: false,
      rolldownOptions: { output: { entryFileNames: 'victim.mjs', chunkFileNames: '[name]-[hash].mjs' } },
    },
  })

  const promises: { spell?: string; moment?: string; words: string }[] = []
  const deaths = fc.sample(fc.tuple(fc.integer({ min: 1, max: 30 }), fc.nat(25)), {
    seed: 9,
    numRuns: LIVES,
    unbiased: true,
  })
  for (const [life, [afterPromises, delayMs]] of deaths.entries()) {
    const victim = spawn(process.execPath, [join(scratch, 'victim.mjs'), root, scratch, String(life)])
    let [printed, complaints] = ['', '']
    victim.stderr.on('data', (piece) => (complaints += piece))
    victim.stdout.on('data', (piece) => {
      printed += piece
      if (printed.split('\n').length > afterPromises) setTimeout(() => victim.kill('SIGKILL'), delayMs)
    })
    const [, signal] = await once(victim, 'close')
    expect([signal, complaints]).toEqual(['SIGKILL', ''])
    promises.push(
      ...printed
        .trim()
        .split('\n')
        .map((line) => JSON.parse(line)),
    )
    // Ages the dead process's locks, which spares waiting for them to go stale.
    for (const lock of readdirSync(join(root, '.locks'))) utimesSync(join(root, '.locks', lock), 0, 0)
  }

  const campaign = openCampaign(root)
  // A join that was cut short is named, with an offer to merge what is left of it.
  for (const { mergeable } of (await campaign.ask('library.view')).conflicts)
    await campaign.ask('library.mergeConflict', { path: mergeable })
  const { sessions, problems } = await campaign.ask('library.view')
  expect([...problems, ...sessions.flatMap((session) => session.problems)]).toEqual([])
  const quotes = new Map<string, string>()
  let everything = ''
  for (const { id, has_run, unfinished } of sessions) {
    expect(has_run || unfinished.length > 0).toBe(true)
    const { units } = await campaign.ask('session.units', { id })
    everything += units.map(({ text }) => text).join('\n')
    for (const row of await campaign.rows(id))
      if (!row.misfit) quotes.set(row.spell, evidenceOf(row, units).quote)
  }
  for (const { moment, quote } of (await campaign.ask('moments.list', {})).moments)
    if (!moment.misfit) quotes.set(moment.name, quote)
  expect(promises.filter(({ moment }) => moment).length).toBeGreaterThan(LIVES)
  expect(promises.length).toBeGreaterThan(5 * LIVES)
  for (const { spell, moment, words } of promises) {
    const name = spell ?? moment
    expect(name ? quotes.get(name) : everything, name).toContain(words)
  }
})

test('a join that was killed before it took the second review is named, and merging finishes it', async () => {
  const { campaign, id } = await withSession(SCENE)
  const second = await campaign.add(['Marta: Dawn finds you at the weir.', 'Tom: I cast Fog Cloud.'])
  await campaign.decide(second, 'reject', [2])
  await campaign.perform({ kind: 'join', id, second })
  rmSync(join(campaign.root, 'sessions', id, 'review.json'))
  renameSync(join(campaign.root, 'trash', second), join(campaign.root, 'sessions', second))

  const { conflicts } = await campaign.ask('library.view')
  expect(conflicts).toMatchObject([{ session: id, mergeable: `sessions/${second}` }])
  await campaign.ask('library.mergeConflict', { path: conflicts[0].mergeable })
  expect((await campaign.briefs(id)).at(-1)).toBe('13 Fog Cloud rejected')
  expect((await campaign.ask('library.view')).conflicts).toEqual([])
})
