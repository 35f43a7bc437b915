import fc from 'fast-check'
import { expect, test } from 'vitest'
import { chatter, newCampaign } from '../../support/archivist'

// Each spell is cast once in the whole campaign, so that it names its cast.
const EVENINGS = [
  ['Fire Bolt', 'Cure Wounds', 'Magic Missile'],
  ['Fog Cloud', 'Misty Step', 'Guiding Bolt'],
  ['Hold Person', 'Healing Word', 'Scorching Ray'],
]
const LABELS = ['SPEAKER_01', 'SPEAKER_02']

/** `swapped` gives the two players each other's labels, as a second recogniser may. */
function evening(n: number, swapped = false, lateStart = 0) {
  const label = (player: number) => LABELS[(player + Number(swapped)) % 2]
  return [
    ...chatter(lateStart, `early${n}x`),
    ...EVENINGS[n].flatMap((spell, i) => [
      ...chatter(4, `part${n}x${i}x`),
      `${label(i)}: I lean over rail${n}${i} and look at heron${n}${i} for a while.`,
      `${label(i)}: I cast ${spell} on goblin${n}${i}.`,
    ]),
  ]
}

const step = fc.record({
  kind: fc.constantFrom(
    'accept',
    'accept',
    'reject',
    'replace',
    'join',
    'rename',
    'rerun',
    'delete',
    'restore',
    'drop again',
    'drop a twin',
    'replace with another',
    'renumber',
    'merge and part',
    'edition',
  ),
  a: fc.nat(20),
  b: fc.nat(20),
})

test(
  'whatever is done to a campaign, an accepted cast keeps its spell and person, and nothing counts twice',
  { timeout: 120_000 },
  async () => {
    const play = fc.asyncProperty(fc.array(step, { minLength: 6, maxLength: 12 }), async (steps) => {
      const campaign = await newCampaign({ 'party.yml': 'game_masters: [Marta]\n' })
      const names = ['Ilse', 'Brann']
      const verdicts = new Map<string, string>()
      const own = new Map<string, number>()
      for (const n of EVENINGS.keys()) {
        const id = await campaign.add(evening(n), `Session ${n + 1}.txt`)
        own.set(id, n)
        for (const [player, label] of LABELS.entries())
          await campaign.ask('speaker.assign', {
            id,
            label,
            role: { kind: 'character', name: names[player] },
            scope: 'session',
          })
      }
      for (const [at, { kind, a, b }] of steps.entries()) {
        const { sessions, deleted } = await campaign.ask('library.view')
        const id = sessions[a % sessions.length]?.id
        const other = sessions[b % sessions.length]?.id
        const view = id === undefined ? null : await campaign.ask('session.view', { id })
        if (kind === 'restore' && deleted.length > 0)
          await campaign.ask('session.restore', { id: deleted[a % deleted.length].id })
        if (kind === 'rename')
          await campaign.ask('party.edit', {
            kind: 'rename',
            from: names[a % 2],
            to: (names[a % 2] = `Name${at}`),
          })
        if (kind === 'merge and part') {
          await campaign.ask('party.edit', { kind: 'rename', from: names[0], to: names[1], merge: true })
          await campaign.ask('party.edit', { kind: 'separate', name: names[1], alias: names[0] })
        }
        if (view) {
          const details = { title: view.title, number: b % 2 ? null : 10 + at, date: `2026-03-${10 + b}` }
          if (kind === 'renumber') await campaign.ask('session.update', { id, details })
          if (kind === 'edition') await campaign.ask('library.setRules', { edition: '2024', from: id })
          if (kind === 'drop a twin')
            expect(await campaign.add(evening(own.get(id)!, true, 6), 'Cleaned.txt')).toBe(id)
          if (kind === 'replace with another' && other !== id)
            await expect(campaign.replace(id, evening(own.get(other)!, true, 7))).rejects.toMatchObject({
              code: 'other_session',
            })
          const rows = await campaign.rows(id)
          const row = rows[b % rows.length]
          if (row && (kind === 'accept' || kind === 'reject')) {
            await campaign.act(id, { kind, ids: [row.id] })
            verdicts.set(row.spell, kind)
          }
          if (kind === 'replace' && !view.joined)
            await campaign.replace(id, evening(own.get(id)!, b % 2 === 0, b % 5))
          if (kind === 'join' && other !== id) await campaign.perform({ kind: 'join', id, second: other })
          if (kind === 'rerun') await campaign.run(id)
          if (kind === 'delete') await campaign.ask('sessions.delete', { ids: [id] })
          if (kind === 'drop again') expect(await campaign.add(evening(own.get(id)!))).toBe(id)
        }

        const { casts } = await campaign.ask('archive.casts', {
          filter: { creatures: true, where: {} },
          skip: 0,
        })
        const spells = casts.map(({ cast }) => cast.spell)
        expect(spells).toEqual([...new Set(spells)])
        for (const { cast } of casts) {
          const player = EVENINGS.find((each) => each.includes(cast.spell))!.indexOf(cast.spell) % 2
          expect(verdicts.get(cast.spell)).not.toBe('reject')
          if (verdicts.has(cast.spell))
            expect([cast.status, cast.caster.name]).toEqual(['accepted', names[player]])
        }
        // An evening that is in sight has every one of its accepted casts.
        for (const each of EVENINGS.filter((some) => some.some((spell) => spells.includes(spell))))
          expect(spells).toEqual(
            expect.arrayContaining(each.filter((spell) => verdicts.get(spell) === 'accept')),
          )
      }
    })
    await fc.assert(play, { seed: 12, numRuns: 30, endOnFailure: true })
  },
)
