import type { Model } from '../../../../../../src/main/engine/contracts/model'
import type { ReferenceSet } from '../../../../../../src/main/engine/contracts/references'
import type { Source } from '../../../../../../src/shared/contracts/source'
import { connect } from '../../../../providers/client-setup'

export const PARTY = `game_masters: [Marta]
characters:
  - { name: Ilse Varrow, speakers: [Zoë], aliases: [Ilse], classes: [cleric] }
  - { name: Brann, speakers: [Tom] }
`

export const OVERLAY = JSON.stringify({
  schema_version: 'notarius.dnd.spell-catalog-overlay.v1',
  catalogs: [
    {
      id: 'campaign.saltmarch',
      ruleset: 'dnd-5e-2014',
      source: { title: 'Notes from Saltmarch' },
      spells: [{ name: 'Lantern of Tides', aliases: ['Tidelamp'] }],
    },
  ],
})

export function referencesOf(texts: Record<string, string>): ReferenceSet {
  return Object.fromEntries(
    Object.entries(texts).map(([slot, text]) => [
      slot,
      [
        {
          name: slot,
          mediaType: slot === 'party' ? 'application/yaml' : 'application/json',
          bytes: Buffer.from(text),
        },
      ],
    ]),
  )
}

export function sourceOf(lines: [string | null, string][]): Source {
  const units = lines.map(([speaker, text], index) => ({
    id: index + 1,
    speaker,
    text,
    start: null,
    end: null,
  }))
  return { digest: 'sha256:0', format: 'text', units, warnings: [] }
}

/** What the engine hands a module, with a real client and server behind it. */
export async function invocation(source: Source, settings: object = {}) {
  const { model: server, client, ask, cancel } = await connect(settings)
  server.options.answer = undefined
  const model: Model = { budget: client.budget, complete: ask }
  return { server, source, model, signal: cancel.signal }
}
