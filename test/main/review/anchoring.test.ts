import { rmSync } from 'node:fs'
import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { Alignment } from '../../../src/main/review/align'
import {
  chatter,
  lineOf,
  MODEL,
  openCampaign,
  range,
  SCENE,
  snapshot,
  withSession,
} from '../../support/archivist'

const decidedAt = (a: number | string, b: number | string, c: number | string, d: number | string) => [
  `${a} Fire Bolt accepted`,
  `${b} Healing Word edited`,
  `${c} Fire Bolt rejected`,
  `${d} Fireball accepted`,
]

async function reviewed(lines = SCENE) {
  const { campaign, id } = await withSession(lines)
  await campaign.decide(id, 'accept', [2, 10])
  await campaign.decide(id, 'edit', [5], { changes: { spell: 'Healing Word' } })
  await campaign.decide(id, 'reject', [7])
  return { campaign, id }
}

const relabelled = (lines: string[], labels: Record<string, string>) =>
  lines.map((line) => line.replace(/^[^:]+/, (label) => labels[label] ?? label))
const NUMBERED = { Marta: 'SPEAKER_00', Tom: 'SPEAKER_01', Zoë: 'SPEAKER_02' }

describe('a new transcript', () => {
  test('moves every decision with its line, and leaves the stored review as it was', async () => {
    const { campaign, id } = await reviewed()
    const stored = campaign.read(`sessions/${id}/review.json`)
    // Five lines put the first Fire Bolt where the second was.
    await campaign.replace(id, [...chatter(5), ...SCENE])
    expect(await campaign.briefs(id)).toEqual(decidedAt(7, 10, 12, 15))
    expect(campaign.read(`sessions/${id}/review.json`)).toBe(stored)
    await campaign.replace(id, SCENE)
    expect(await campaign.briefs(id)).toEqual(decidedAt(2, 5, 7, 10))
  })

  test('may be cut into other units', async () => {
    const { campaign, id } = await reviewed()
    await campaign.replace(id, [
      'Marta: The ferry grinds onto the mud,',
      'Marta: and three shapes rise from the reeds.',
      SCENE[1],
      'Marta: It sizzles past the tallest one and dies in the water. A rusty hook catches your shoulder for seven damage.',
      'Zoë: I cast Cure Wounds',
      'Zoë: on Brann.',
      ...SCENE.slice(5),
    ])
    expect(await campaign.briefs(id)).toEqual(decidedAt(3, 5, 8, 11))
  })

  test('with other labels keeps the casters, and carries the roles over', async () => {
    const { campaign, id } = await reviewed()
    const casters = await campaign.casters(id)
    await campaign.replace(id, relabelled([...chatter(1), ...SCENE], NUMBERED))
    expect(await campaign.briefs(id)).toEqual(decidedAt(3, 6, 8, 11))
    expect(await campaign.casters(id)).toEqual(casters)
    const { speakers } = await campaign.ask('session.view', { id })
    expect(speakers.map(({ role }) => role)).toEqual([
      { kind: 'game_master' },
      { kind: 'character', name: 'Brann' },
      { kind: 'character', name: 'Ilse Varrow' },
    ])
  })

  test('that names nobody keeps a player a player, also after the next decision', async () => {
    const { campaign, id } = await reviewed(relabelled(SCENE, { Tom: 'Priya' }))
    await campaign.replace(id, relabelled(SCENE, NUMBERED))
    const { rows } = await campaign.decide(id, 'note', [2], { note: 'First blood.' })
    expect(rows[0].caster).toEqual({ name: 'Priya', kind: 'player' })
  })

  test('that names its speakers gives a caster to accepted casts which had none', async () => {
    const { campaign, id } = await withSession(SCENE.map((line) => line.replace(/^[^:]+: /, '')))
    await campaign.decide(id, 'accept', [2, 5, 7, 10])
    await campaign.decide(id, 'edit', [10], { changes: { caster: null } })
    await campaign.replace(id, SCENE)
    expect(await campaign.casters(id)).toEqual(['Brann', 'Ilse Varrow', 'Brann', null])
  })

  test('with a misheard name put right keeps the correction as one cast', async () => {
    const { campaign, id } = await withSession(SCENE.with(4, 'Zoë: Kyoor woonds.'))
    await campaign.act(id, { kind: 'add', spell: 'Cure Wounds', range: range(5) })
    await campaign.replace(id, [...chatter(1), ...SCENE.with(4, 'Zoë: Kyure wounds.')])
    expect((await campaign.briefs(id)).filter((row) => row.includes('Cure'))).toEqual([
      expect.stringMatching(/^6 Cure Wounds (added|accepted)$/),
    ])

    const other = await campaign.add(SCENE.with(9, 'Tom: Fear ball at the boathouse.'), 'Session 2.txt')
    await campaign.act(other, { kind: 'add', spell: 'Fireball', range: range(10) })
    await campaign.replace(other, SCENE)
    expect((await campaign.briefs(other)).filter((row) => row.startsWith('10'))).toEqual([
      '10 Fireball added',
    ])
  })

  test('in which a scene has moved takes its decisions along', async () => {
    const { campaign, id } = await withSession([...SCENE, ...chatter(30)])
    await campaign.decide(id, 'reject', [5, 10])
    await campaign.replace(id, [...chatter(30), ...SCENE])
    expect(await campaign.briefs(id)).toEqual(
      expect.arrayContaining(['35 Cure Wounds rejected', '40 Fireball rejected']),
    )
  })

  test('is anchored by the quoted lines alone when the old one is gone', async () => {
    const { campaign, id } = await reviewed()
    const [oldUnits] = Object.keys(snapshot(campaign.root)).filter((path) => path.includes('units'))
    await campaign.replace(id, [...chatter(5), ...SCENE])
    rmSync(campaign.path(oldUnits))
    expect(await openCampaign(campaign.root).briefs(id)).toEqual(decidedAt(7, 10, 12, 15))
  })
})

describe('a decision that no longer fits', () => {
  test('is listed with its quote, and does not pass to the same words elsewhere', async () => {
    const { campaign, id } = await reviewed()
    await campaign.replace(id, SCENE.toSpliced(1, 1))
    const rows = await campaign.rows(id)
    expect(await campaign.briefs(id)).toEqual(decidedAt('lost', 4, 6, 9))
    expect(rows[0]).toMatchObject({
      misfit: { quote: expect.stringContaining('Tom: I cast Fire Bolt.') },
      caster: { name: 'Brann' },
    })
    await campaign.act(id, { kind: 'note', ids: [rows[0].id], note: 'Cut from the recording.' })
    await campaign.replace(id, SCENE)
    expect((await campaign.rows(id))[0]).toMatchObject({ misfit: null, note: 'Cut from the recording.' })
  })

  test("does not pass to a neighbour's cast that begins with the same words", async () => {
    const { campaign, id } = await withSession(SCENE.toSpliced(2, 0, 'Zoë: I cast Bless.'))
    await campaign.decide(id, 'accept', [2])
    await campaign.replace(id, SCENE.with(1, 'Zoë: I cast Bless.'))
    expect((await campaign.briefs(id)).slice(0, 2)).toEqual(['lost Fire Bolt accepted', '2 Bless unreviewed'])
  })

  test('because its line is now there twice is settled by giving it its lines', async () => {
    const { campaign, id } = await withSession()
    await campaign.decide(id, 'edit', [10], { changes: { level: 5 } })
    await campaign.replace(id, [...SCENE, ...chatter(6), ...SCENE])
    const [misfit] = await campaign.rows(id)
    expect(misfit.misfit?.reason).toBe('ambiguous')
    const { rows } = await campaign.act(id, {
      kind: 'edit',
      ids: [misfit.id],
      changes: { source_refs: [range(27)] },
    })
    expect(rows.filter((row) => lineOf(row) === 27)).toMatchObject([
      { status: 'edited', level: 5, misfit: null },
    ])
  })

  test('because one of two identical lines is gone is not given to the one that is left', async () => {
    const { campaign, id } = await withSession(SCENE.toSpliced(2, 0, SCENE[1]))
    await campaign.act(id, { kind: 'add', spell: 'Fire Bolt', range: range(3), another: true })
    await campaign.replace(id, SCENE)
    expect((await campaign.briefs(id))[0]).toBe('ambiguous Fire Bolt added')
  })
})

describe('joining recordings', () => {
  test('gives the digest that one file with the same lines has', async () => {
    const { campaign, id } = await withSession()
    await campaign.perform({ kind: 'join', id, second: await campaign.add(chatter(3)) })
    expect(await campaign.add([...SCENE, ...chatter(3)])).toBe(id)
  })

  test('keeps both reviews apart, even where the recordings say the same', async () => {
    const { campaign, id } = await reviewed()
    const second = await campaign.add([...SCENE, ...chatter(1)], 'Session 2.txt')
    const third = await campaign.add([...SCENE, ...chatter(2)], 'Session 3.txt')
    await campaign.decide(second, 'reject', [2])
    await campaign.perform({ kind: 'join', id, second })
    await campaign.decide(id, 'accept', [18])
    await campaign.perform({ kind: 'join', id, second: third })
    const decided = (await campaign.briefs(id)).filter((row) => !row.endsWith('unreviewed'))
    expect(decided).toEqual([...decidedAt(2, 5, 7, 10), '13 Fire Bolt rejected', '18 Fire Bolt accepted'])
    expect(await campaign.ask('library.view')).toMatchObject({ sessions: [{ id }], deleted: [{}, {}] })
    await expect(campaign.perform({ kind: 'replace', id, paths: null, reading: {} })).rejects.toMatchObject({
      code: 'joined',
    })
  })

  test('twice adds the recording once', async () => {
    const { campaign, id } = await withSession()
    const second = await campaign.add([...chatter(1), ...SCENE], 'Session 2.txt')
    await campaign.perform({ kind: 'join', id, second })
    await campaign.ask('session.restore', { id: second })
    await campaign.decide(second, 'reject', [3])
    await campaign.perform({ kind: 'join', id, second })
    expect((await campaign.ask('session.units', { id })).units).toHaveLength(23)
    expect(await campaign.briefs(id)).toContain('14 Fire Bolt rejected')
  })

  test('keeps who was who in each', async () => {
    const { campaign, id } = await withSession(relabelled(SCENE, { Zoë: 'SPEAKER_00' }))
    const second = await campaign.add(
      relabelled([...chatter(1), ...SCENE], { Zoë: 'SPEAKER_00' }),
      'Session 2.txt',
    )
    const plays = (session: string, label: string, name: string) =>
      campaign.ask('speaker.assign', {
        id: session,
        label,
        role: { kind: 'character', name },
        scope: 'session',
      })
    await plays(id, 'Tom', 'Odo')
    await plays(id, 'SPEAKER_00', 'Ilse')
    await plays(second, 'SPEAKER_00', 'Wren')
    const casters = [...(await campaign.casters(id)), ...(await campaign.casters(second))]
    await campaign.perform({ kind: 'join', id, second })
    expect(await campaign.casters(id)).toEqual(casters)
    expect(new Set(casters)).toEqual(new Set(['Odo', 'Ilse Varrow', 'Brann', 'Wren']))
  })
})

describe('for any review and any shift of the lines', () => {
  const spells = ['Fire Bolt', 'Fire Bolt', 'Cure Wounds', 'Sacred Flame']
  const turn = fc.record({
    spell: fc.constantFrom(...spells),
    verdict: fc.constantFrom('accepted', 'rejected', 'unreviewed'),
    inserted: fc.nat(3),
    removed: fc.nat(5).map((n) => n === 0),
  })

  test('each decision stays with its own line, or is listed if that is gone', async () => {
    await fc.assert(
      fc.asyncProperty(fc.array(turn, { minLength: 2, maxLength: 10, size: 'max' }), async (turns) => {
        const { campaign, id } = await withSession(
          turns.flatMap(({ spell }, i) => [...chatter(3, `t${i}x`), `Tom: I cast ${spell}.`]),
        )
        await campaign.useModel()
        await campaign.run(id, MODEL)
        const lines: string[] = []
        const expected: string[] = []
        for (const [i, { spell, verdict, inserted, removed }] of turns.entries()) {
          if (verdict !== 'unreviewed') await campaign.decide(id, verdict.slice(0, -2), [4 * i + 4])
          lines.push(...chatter(inserted, `new${i}x`), ...chatter(3, `t${i}x`))
          if (!removed) lines.push(`Tom: I cast ${spell}.`)
          if (verdict !== 'unreviewed')
            expected.push(`${removed ? 'lost' : lines.length} ${spell} ${verdict}`)
        }
        await campaign.replace(id, lines)
        await campaign.run(id, MODEL)
        const rows = await campaign.briefs(id)
        expect(rows.filter((row) => /(accept|reject)ed$/.test(row)).sort()).toEqual(expected.sort())
        const placed = rows.filter((row) => !row.startsWith('lost')).map((row) => parseInt(row))
        expect(new Set(placed).size).toBe(placed.length)
      }),
      { seed: 7, numRuns: 12, endOnFailure: true },
    )
  })

  test('the same words, however repetitive and however they are cut, are found where they are', () => {
    const words = fc.array(
      fc.tuple(fc.constantFrom('i', 'cast', 'light', 'yes'), fc.boolean(), fc.boolean()),
      { minLength: 1, maxLength: 80, size: 'max' },
    )
    fc.assert(
      fc.property(words, (given) => {
        const cut = (column: 1 | 2) => {
          let id = 0
          const ids = given.map((word, i) => (i === 0 || word[column] ? ++id : id))
          const units = [...new Set(ids)].map((unit) => {
            const text = given.flatMap(([word], i) => (ids[i] === unit ? [word] : [])).join(' ')
            return { id: unit, speaker: null, start: null, end: null, text }
          })
          return { ids, units }
        }
        const [was, is] = [cut(1), cut(2)]
        const alignment = new Alignment(was.units, is.units)
        for (const { id } of was.units) {
          expect(alignment.place(id)).toEqual(
            range(is.ids[was.ids.indexOf(id)], is.ids[was.ids.lastIndexOf(id)]),
          )
        }
      }),
      { seed: 7, numRuns: 300 },
    )
  })
})
