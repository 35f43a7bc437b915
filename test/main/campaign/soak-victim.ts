// Imports, replaces, joins and reviews until it is killed. Each line that it prints is a promise made to a user.
import { writeFileSync, writeSync } from 'node:fs'
import { join } from 'node:path'
import { createCampaign } from '../../../src/main/campaign/create'
import { CampaignFolder } from '../../../src/main/campaign/folder'
import { campaignHandlers as handlers } from '../../../src/main/app/handlers'
import { performTask, type Task } from '../../../src/main/app/tasks'

const [root, scratch, life] = process.argv.slice(2)
const campaign = new CampaignFolder(root)
const acknowledge = (what: object) => writeSync(1, `${JSON.stringify(what)}\n`)
const perform = (task: Task) =>
  performTask(
    campaign,
    task,
    { profile: null, keys: {}, workspace: null },
    { signal: new AbortController().signal },
  )

function transcript(name: string, preamble: number) {
  const path = join(scratch, `${name}.txt`)
  const lines = Array.from(
    { length: 6 + preamble },
    (_, i) => `Marta: Stone ${name}n${i - preamble + 9} of the wall.`,
  )
  writeFileSync(path, [...lines, `Tom: I cast Fireball at ${name}.`].join('\n'))
  return [path]
}

async function decide(id: string, name: string, round: string) {
  for (const line of [3, 4, 5]) {
    const spell = `${name} ${round} ${line}`
    const range = { start_unit_id: line, end_unit_id: line }
    const { units } = await handlers['session.units'](campaign, { id })
    await handlers['review.act'](campaign, { id, action: { kind: 'add', spell, range } })
    acknowledge({ spell, words: units[line - 1].text })
  }
  const moment = { kind: 'loot' as const, name: `${name} ${round} loot`, text: '' }
  const source_refs = [{ start_unit_id: 6, end_unit_id: 6 }]
  const { units } = await handlers['session.units'](campaign, { id })
  await handlers['moments.act'](campaign, { id, action: { kind: 'add', moment: { ...moment, source_refs } } })
  acknowledge({ moment: moment.name, words: units[5].text })
}

async function imported(name: string) {
  const { id } = await perform({ kind: 'add', recording: { name, paths: transcript(name, 0) }, reading: {} })
  acknowledge({ words: `I cast Fireball at ${name}.` })
  await decide(id, name, 'first')
  return id
}

async function work(hand: string) {
  for (let turn = 0; ; turn++) {
    const name = `${hand}${life}t${turn}`
    const id = await imported(name)
    if (hand === 'replacing') await perform({ kind: 'replace', id, paths: transcript(name, 2), reading: {} })
    else await perform({ kind: 'join', id, second: await imported(`${name}b`) })
    await decide(id, name, 'second')
  }
}

await createCampaign(root)
await Promise.all([work('replacing'), work('joining')])
