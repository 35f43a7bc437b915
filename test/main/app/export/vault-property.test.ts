import { readdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { chatter, newCampaign, SCENE, snapshot } from '../../../support/archivist'
import { temporaryFolder } from '../../../support/folders'

const OWNER = ['line', 'line', 'tail', 'field', 'rename', 'copy', 'fence', 'crlf'] as const
const ARCHIVIST = [
  'export',
  'export',
  'race',
  'accept',
  'reject',
  'retitle',
  'delete',
  'restore',
  'move',
] as const
const STARTS = ['', '- ', '  - ', '  > ', '## ', '\t']

const step = fc.record({ kind: fc.constantFrom(...OWNER, ...ARCHIVIST), a: fc.nat(999), b: fc.nat(999) })

test('whatever the owner does between and during exports, all that they typed is still in its note', async () => {
  await fc.assert(
    fc.asyncProperty(fc.array(step, { minLength: 12, maxLength: 24 }), async (steps) => {
      const campaign = await newCampaign()
      const ids = [
        await campaign.add(),
        await campaign.add([...chatter(9), ...SCENE.slice(4)], 'Session 2.txt'),
      ]
      const vault = temporaryFolder({ 'Session 2.md': '', 'Mine.md': 'Typed before any export.\n' })
      const typed = new Map<string, string[]>([['Mine.md', ['Typed before any export.']]])
      const deleted = new Set<string>()
      const exportNow = (options = {}) => campaign.exportTo(vault, 'markdown', options)
      let count = 0

      function owner(kind: string, a: number, b: number) {
        const names = readdirSync(vault).sort()
        const name = names[a % names.length]
        const text = readFileSync(join(vault, name), 'utf8')
        const other = `Note ${++count}x.md`
        if (kind === 'rename' || kind === 'copy') {
          typed.set(other, [...(typed.get(name) ?? [])])
          if (kind === 'copy') return writeFileSync(join(vault, other), text)
          typed.delete(name)
          return renameSync(join(vault, name), join(vault, other))
        }
        if (kind === 'crlf') return writeFileSync(join(vault, name), text.replace(/\r?\n/g, '\r\n'))
        const lines = text.split('\n')
        const at = b % lines.length
        const words =
          { field: `key${count}: 0${count}`, tail: ` my word ${count}.` }[kind] ??
          `${STARTS[b % STARTS.length]}My line ${count}.`
        if (kind === 'tail') lines[at] = lines[at].replace(/\r?$/, `${words}$&`)
        else
          lines.splice(kind === 'field' ? 1 : at, 0, ...(kind === 'fence' ? ['```', words, '```'] : [words]))
        typed.set(name, [...(typed.get(name) ?? []), words])
        writeFileSync(join(vault, name), lines.join('\n'))
      }

      await exportNow()
      for (const { kind, a, b } of [...steps, { kind: 'export', a: 0, b: 0 }]) {
        const id = ids[a % 2]
        if (kind === 'export') await exportNow({ quotes: a % 3 > 0, into_notes: b % 2 > 0 })
        else if (kind === 'race') {
          let isDone = false
          const exporting = exportNow({ quotes: a % 2 > 0 }).finally(() => (isDone = true))
          // The owner saves at every few turns of the event loop, and so also while a note is being flushed.
          for (let turn = 0, saves = 0; !isDone && saves < 12; turn++) {
            await new Promise(setImmediate)
            if (turn % (5 + (b % 40)) === 0) owner('line', a + saves++, b + turn)
          }
          await exporting
        } else if (kind === 'restore') {
          if (deleted.delete(id)) await campaign.ask('session.restore', { id })
        } else if ((OWNER as readonly string[]).includes(kind)) owner(kind, a, b)
        else if (deleted.has(id)) continue
        else if (kind === 'delete')
          await campaign.ask('sessions.delete', { ids: [id] }).then(() => deleted.add(id))
        else if (kind === 'move')
          await exportNow({ notes: { [id]: b % 2 ? 'new' : readdirSync(vault).sort()[b % 2] } })
        else if (kind === 'retitle')
          await campaign.ask('session.update', {
            id,
            details: { title: `Title ${b}`, date: '2026-04-01', number: b },
          })
        else {
          const rows = await campaign.rows(id)
          await campaign.act(id, { kind, ids: [rows[b % rows.length].id] })
        }
        const files = snapshot(vault)
        for (const [name, all] of typed) for (const words of all) expect(files[name], name).toContain(words)
      }
      const settled = await exportNow().then(() => snapshot(vault))
      await exportNow()
      expect(snapshot(vault)).toEqual(settled)
    }),
    { seed: 21, numRuns: Number(process.env.PROPERTY_RUNS ?? 25) },
  )
}, 600_000)
