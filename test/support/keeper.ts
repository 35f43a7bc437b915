import type { MomentRow } from '../../src/shared/contracts/moments'
import { newCampaign, openCampaign, PARTY, range } from './archivist'

export const MILL = [
  'Marta: The track ends at Gallow Mill, its wheel stopped in the weeds.',
  'Marta: A woman with floury arms comes out and says her name is Odile Thrane.',
  'Tom: I cast Fire Bolt.',
  'Marta: It scorches the lintel, and she does not even blink.',
  'Zoë: I search under the altar in the back room.',
  'Marta: Wrapped in oilcloth you find a silver key.',
  'Tom: I have never met a door that I could not disappoint.',
  'Marta: She begs you to bring her brother home from the salt pans.',
]

const brief = (row: MomentRow) =>
  `${row.misfit?.reason ?? row.source_refs[0]?.start_unit_id} ${row.kind} ${row.name} ${row.status}`

/** A campaign, with the requests that the window makes about moments. */
export function withMoments(campaign: ReturnType<typeof openCampaign>) {
  const moments = async (id: string) => (await campaign.ask('moments.view', { id })).rows
  const actOnMoments = (id: string, action: object) => campaign.ask('moments.act', { id, action })
  return {
    ...campaign,
    moments,
    actOnMoments,
    listed: async (id: string) => (await moments(id)).map(brief),
    async keep(id: string, line: number | [number, number], kind: string, name: string, text = '') {
      const source_refs = [typeof line === 'number' ? range(line) : range(...line)]
      return (await actOnMoments(id, { kind: 'add', moment: { kind, name, text, source_refs } })).touched[0]
    },
  }
}

export async function atTheMill(lines = MILL) {
  const campaign = withMoments(await newCampaign({ 'party.yml': PARTY }))
  return { campaign, id: await campaign.add(lines) }
}
