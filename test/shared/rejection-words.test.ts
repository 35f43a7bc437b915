import { expect, test } from 'vitest'
import { manifestFacts } from '../../src/shared/wording/manifest-facts'
import { attemptInWords } from '../../src/shared/wording/rejection-words'
import { MODEL, range, withSession } from '../support/archivist'
import { modelCast } from '../support/model-server'

async function reportOn(content: unknown, find?: 'moments') {
  const { campaign, id } = await withSession()
  const server = await campaign.useModel()
  server.options.answer = { content }
  await campaign.run(id, { ...MODEL, find })
  const { runs } = await campaign.ask('session.view', { id })
  return campaign.ask('run.report', { id, run: runs.at(-1)!.id })
}

const bless = modelCast('Bless', 4)

test.each([
  [{ spell_casts: [bless, modelCast('Salt Lash', 4)] }, 'Not in your catalog: “Salt Lash”.'],
  [
    { spell_casts: [bless, modelCast('Bless', 99)] },
    'This part has lines 1 to 11, but cast 2 cites lines 99 to 99.',
  ],
  [{ spell_casts: [{ ...bless, source_refs: undefined }] }, 'Cast 1’s list of lines is missing.'],
  [{ spell_casts: [{ ...bless, source_refs: [{ end_unit_id: 4 }] }] }, 'Cast 1’s first line is missing.'],
  [{ spell_casts: [{ ...bless, spell: 7 }] }, 'Cast 1’s spell isn’t of the right kind or size.'],
  [{ spells: [] }, expect.stringMatching(/^The list of casts is missing[^_]*$/)],
  [[], 'The answer isn’t of the right kind or size.'],
  [{ spell_casts: 'none' }, 'The list of casts isn’t of the right kind or size.'],
  [{ moments: [{ kind: 'loot', name: '', text: '', source_refs: [range(4)] }] }, 'Moment 1’s name is empty.'],
])('a rejection is told in the table’s words: %#', async (content, words) => {
  const { rejections } = await reportOn(content, 'moments' in content ? 'moments' : undefined)
  expect(attemptInWords(rejections[0])).toEqual(words)
})

test('a manifest’s page has none of the engine’s keys', async () => {
  const { manifest } = await reportOn({ spell_casts: [bless] })
  manifest.resume.invalidated = [
    "Lane spells starts again, because of a change in the spell_catalog reference, the extractor's prompt_input_digest, the party reference.",
  ]
  const page = manifestFacts(manifest).map(({ what, value }) => `${what}: ${value}`)
  expect(page.join('\n')).not.toMatch(/_|dnd\/|book\.|digest|lane|chunk/i)
  expect(page).toContain('Not reused: There was a change in the catalog and the party.')
})
