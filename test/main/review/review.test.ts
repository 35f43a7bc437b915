import { existsSync } from 'node:fs'
import { describe, expect, test } from 'vitest'
import { brief, lineOf, MODEL, openCampaign, range, SCENE, withSession } from '../../support/archivist'
import { modelCast } from '../../support/model-server'

const answering = (...spell_casts: object[]) => ({ content: { spell_casts } })
const citing = (spell: string, first: number, last: number, caster: string) => ({
  ...modelCast(spell, first, caster),
  source_refs: [range(first, last)],
})

describe('deciding', () => {
  test('every kind of decision is on disk when it is acknowledged, and outlasts a re-run', async () => {
    const { campaign, id } = await withSession()
    await campaign.decide(id, 'accept', [2])
    await campaign.decide(id, 'reject', [7])
    await campaign.decide(id, 'edit', [5], { changes: { spell: 'Healing Word', caster: 'Brann', level: 2 } })
    await campaign.decide(id, 'note', [10], { note: 'Check the range.' })
    const { rows } = await campaign.act(id, { kind: 'add', spell: 'Detect Magic', range: range(9) })
    expect(rows.map(brief)).toEqual([
      '2 Fire Bolt accepted',
      '5 Healing Word edited',
      '7 Fire Bolt rejected',
      '9 Detect Magic added',
      '10 Fireball unreviewed',
    ])
    expect(rows[1]).toMatchObject({ caster: { name: 'Brann' }, level: 2 })
    expect(rows[3].caster.name).toBe('Ilse Varrow')
    expect(rows[4].note).toBe('Check the range.')
    await campaign.run(id)
    expect(await openCampaign(campaign.root).rows(id)).toEqual(rows)
    expect(await campaign.ask('session.view', { id })).toMatchObject({ casts: 4, reviewed: 3 })
  })

  test('a step over many casts is undone and redone as one, also after a re-run', async () => {
    const { campaign, id } = await withSession()
    const untouched = await campaign.rows(id)
    const { rows } = await campaign.decide(id, 'edit', [2, 5, 7], { changes: { caster: 'The ferryman' } })
    expect(rows.map(({ caster }) => caster.name)).toEqual([...Array(3).fill('The ferryman'), 'Brann'])
    await campaign.run(id)
    expect(await campaign.act(id, { kind: 'undo' })).toMatchObject({ rows: untouched, can_undo: false })
    expect(await campaign.act(id, { kind: 'redo' })).toMatchObject({ rows, can_redo: false })
  })

  test('keys pressed faster than they are saved take effect in their order', async () => {
    const { campaign, id } = await withSession()
    const ids = (await campaign.rows(id)).map((row) => row.id)
    const keys = ids.flatMap((one) => [
      { kind: 'accept', ids: [one] },
      { kind: 'reject', ids: [one] },
      { kind: 'undo' },
    ])
    await Promise.all(keys.map((action) => campaign.act(id, action)))
    expect((await campaign.rows(id)).map(({ status }) => status)).toEqual(Array(4).fill('accepted'))
  })

  test('two merged casts stay one, with both lines and notes, until that is undone', async () => {
    const { campaign, id } = await withSession()
    await campaign.decide(id, 'note', [7], { note: 'Said twice.' })
    const before = await campaign.rows(id)
    await campaign.decide(id, 'merge', [2, 7])
    await campaign.run(id)
    const [merged, ...others] = await campaign.rows(id)
    expect(merged).toMatchObject({
      note: 'Said twice.',
      source_refs: [{ start_unit_id: 2 }, { start_unit_id: 7 }],
    })
    expect(others.map(lineOf)).toEqual([5, 10])
    expect((await campaign.act(id, { kind: 'undo' })).rows).toEqual(before)
  })

  test('what is not in the session is refused, and nothing of the step is saved', async () => {
    const { campaign, id } = await withSession()
    const rows = await campaign.rows(id)
    for (const action of [
      { kind: 'accept', ids: [rows[0].id, 'gone'] },
      { kind: 'merge', ids: [rows[0].id] },
      { kind: 'add', spell: 'Light', range: range(11, 12) },
      { kind: 'edit', ids: [rows[0].id], changes: { source_refs: [range(3, 2)] } },
    ]) {
      await expect(campaign.act(id, action)).rejects.toMatchObject({
        code: expect.stringMatching(/stale|bad_merge/),
      })
    }
    expect(await campaign.rows(id)).toEqual(rows)
  })

  test('an undo in a session that was deleted meanwhile does not get in the way of restoring it', async () => {
    const { campaign, id } = await withSession()
    await campaign.decide(id, 'accept', [2])
    await campaign.ask('sessions.delete', { ids: [id] })
    await expect(campaign.act(id, { kind: 'undo' })).rejects.toMatchObject({ code: 'not_found' })
    expect(existsSync(campaign.path('sessions', id))).toBe(false)
    await campaign.ask('session.restore', { id })
    expect(await campaign.briefs(id)).toContain('2 Fire Bolt accepted')
  })
})

describe('another extractor', () => {
  test('decisions meet its casts although it cites other lines, and an accepted cast that it misses stays', async () => {
    const { campaign, id } = await withSession()
    await campaign.decide(id, 'accept', [5, 10])
    await campaign.decide(id, 'reject', [7])
    const server = await campaign.useModel()
    server.script(
      answering(
        citing('Fire Bolt', 2, 3, 'Tom'),
        citing('Cure Wounds', 4, 6, 'Zoë'),
        citing('Fire Bolt', 7, 8, 'Tom'),
      ),
    )
    await campaign.run(id, MODEL)
    expect(await campaign.briefs(id)).toEqual([
      '2 Fire Bolt unreviewed',
      '5 Cure Wounds accepted',
      '7 Fire Bolt rejected',
      '10 Fireball accepted',
    ])
  })

  test('a cast that it finds as the reviewer corrected or added it is not counted twice', async () => {
    const { campaign, id } = await withSession()
    await campaign.decide(id, 'edit', [5], { changes: { spell: 'Healing Word' } })
    await campaign.act(id, { kind: 'add', spell: 'Detect Magic', range: range(9) })
    const server = await campaign.useModel()
    server.script(answering(modelCast('Healing Word', 5, 'Zoë'), modelCast('Detect Magic', 9, 'Zoë')))
    await campaign.run(id, MODEL)
    expect((await campaign.briefs(id)).filter((row) => !row.includes('Fire'))).toEqual([
      '5 Healing Word edited',
      '9 Detect Magic added',
    ])
  })

  test('an added cast does not swallow the cast of the same cantrip beside it', async () => {
    const { campaign, id } = await withSession()
    await campaign.act(id, { kind: 'add', spell: 'Fire Bolt', range: range(9) })
    await campaign.decide(id, 'edit', [9], { changes: { caster: 'Brann', source_refs: [range(6)] } })
    const server = await campaign.useModel()
    server.script(answering(citing('Fire Bolt', 7, 8, 'Marta')))
    await campaign.run(id, MODEL)
    expect(await campaign.briefs(id)).toEqual(
      expect.arrayContaining(['6 Fire Bolt added', '7 Fire Bolt unreviewed']),
    )
  })

  test('where the two differ is marked, and what only the other found is a suggestion', async () => {
    const { campaign, id } = await withSession()
    const server = await campaign.useModel()
    server.script(
      answering(
        modelCast('Fire Bolt', 2, 'Tom'),
        modelCast('Cure Wounds', 5, 'Brann'),
        modelCast('Fire Bolt', 7, 'Tom'),
        modelCast('Light', 9),
      ),
    )
    await campaign.run(id, MODEL)
    await campaign.ask('session.chooseReader', { id, reader: 'model' })
    expect((await campaign.rows(id)).map((row) => [brief(row), row.disagreement])).toEqual([
      ['2 Fire Bolt unreviewed', null],
      ['5 Cure Wounds unreviewed', 'The caster is Ilse Varrow, says the offline extractor'],
      ['7 Fire Bolt unreviewed', null],
      ['9 Light unreviewed', 'No line there names this spell, and only the model took it as a cast'],
      ['10 Fireball suggested', 'Only the offline extractor took this as a cast'],
    ])
  })

  test('adding a cast that was only suggested takes the suggestion', async () => {
    const { campaign, id } = await withSession()
    const server = await campaign.useModel()
    server.script(answering())
    await campaign.run(id, MODEL)
    await campaign.ask('session.chooseReader', { id, reader: 'model' })
    await campaign.act(id, { kind: 'add', spell: 'Fireball', range: range(10) })
    await campaign.run(id)
    expect((await campaign.briefs(id)).slice(3)).toEqual(['10 Fireball added'])
  })

  test('a note neither keeps a cast out of the record nor holds one in it', async () => {
    const { campaign, id } = await withSession()
    const server = await campaign.useModel()
    server.script(answering(modelCast('Light', 9)))
    await campaign.run(id, MODEL)
    await campaign.ask('session.chooseReader', { id, reader: 'model' })
    await campaign.decide(id, 'note', [9, 10], { note: 'Ask Marta.' })
    await campaign.run(id)
    const noted = (await campaign.rows(id)).filter(({ note }) => note !== null)
    expect(noted.map(brief)).toEqual(['9 Light suggested', '10 Fireball unreviewed'])
  })

  test('two casts of one spell on one line keep their own decisions when the line moves', async () => {
    const { campaign, id } = await withSession()
    const server = await campaign.useModel()
    const both = (line: number) =>
      answering(modelCast('Bane', line, 'the hag'), modelCast('Bane', line, 'the imp'))
    server.script(both(4), both(5))
    await campaign.run(id, MODEL)
    const banes = async () => (await campaign.rows(id)).filter(({ spell }) => spell === 'Bane')
    await campaign.act(id, { kind: 'reject', ids: [(await banes())[1].id] })
    await campaign.replace(id, ['Marta: Is this thing recording?', ...SCENE])
    await campaign.run(id, MODEL)
    await campaign.ask('session.chooseReader', { id, reader: 'model' })
    expect((await banes()).map(({ caster, status }) => [caster.name, status])).toEqual([
      ['The hag', 'unreviewed'],
      ['The imp', 'rejected'],
    ])
  })
})

describe('only accepting puts a row in the record', () => {
  test('an edit leaves a suggestion a suggestion and a rejected cast rejected, and shows once they are accepted', async () => {
    const { campaign, id } = await withSession()
    ;(await campaign.useModel()).script(
      answering(modelCast('Fire Bolt', 2, 'Tom'), modelCast('Cure Wounds', 5, 'Zoë')),
    )
    await campaign.run(id, MODEL)
    await campaign.ask('session.chooseReader', { id, reader: 'model' })
    await campaign.decide(id, 'reject', [5])
    const { rows } = await campaign.decide(id, 'edit', [2, 5, 10], { changes: { caster: 'The hag' } })
    expect(rows.map(({ status }) => status)).toEqual(['unreviewed', 'rejected', 'suggested', 'suggested'])
    const accepted = await campaign.decide(id, 'accept', [10])
    expect(accepted.rows[3]).toMatchObject({ status: 'edited', caster: { name: 'The hag' } })
  })

  test('a rejected row never wins a merge, and a merge comes apart after a restart', async () => {
    const { campaign, id } = await withSession()
    await campaign.decide(id, 'edit', [2], { changes: { spell: 'Shatter' } })
    const { rows: before } = await campaign.decide(id, 'reject', [2])
    const { rows } = await campaign.decide(id, 'merge', [2, 7])
    expect(rows[0]).toMatchObject({ spell: 'Fire Bolt', status: 'edited', merged: true })
    expect((await openCampaign(campaign.root).decide(id, 'unmerge', [2])).rows).toEqual(before)
  })

  test("two casters' casts are merged only when that is meant", async () => {
    const { campaign, id } = await withSession()
    await expect(campaign.decide(id, 'merge', [2, 5])).rejects.toMatchObject({ code: 'several_casters' })
    expect((await campaign.decide(id, 'merge', [2, 5], { despite_casters: true })).rows).toHaveLength(3)
  })

  test('adding a cast where it is already accepts it, unless it is another', async () => {
    const { campaign, id } = await withSession()
    const fireballs = async (more = {}) =>
      (await campaign.act(id, { kind: 'add', spell: 'fireball', range: range(10, 11), ...more })).rows
        .slice(3)
        .map(brief)
    expect(await fireballs()).toEqual(['10 Fireball accepted'])
    expect(await fireballs()).toEqual(['10 Fireball accepted'])
    expect(await fireballs({ another: true })).toEqual(['10 Fireball accepted', '10 Fireball added'])
  })

  test('a slot that the spell cannot use is refused, and one that was the old spell’s goes', async () => {
    const { campaign, id } = await withSession()
    for (const line of [2, 10]) {
      await expect(campaign.decide(id, 'edit', [line], { changes: { level: 1 } })).rejects.toMatchObject({
        code: 'bad_level',
      })
    }
    await campaign.decide(id, 'edit', [5], { changes: { level: 2 } })
    expect(
      (await campaign.decide(id, 'edit', [5], { changes: { spell: 'Revivify' } })).rows[1].level,
    ).toBeNull()
  })
})
