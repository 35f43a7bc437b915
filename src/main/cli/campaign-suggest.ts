import { counted } from '../../shared/text/names'
import { unreadWarning } from '../../shared/wording/cast-words'
import { proposeSpells } from '../app/catalog/proposals'
import { vocabularyOf } from '../campaign/vocabulary'
import { openCampaign, warnOfConflicts } from './campaign-folder'
import type { UpkeepFlags } from './campaign-upkeep'
import { print, printJson, tell } from './terminal'

const LINES_SHOWN = 2

export async function suggest(dir: string, { allow_outside, json }: UpkeepFlags): Promise<void> {
  const campaign = await openCampaign(dir, allow_outside)
  await warnOfConflicts(campaign)
  // A catalog that can't be read counts as empty, and all of its spells would be proposed.
  for (const problem of (await vocabularyOf(campaign)).problems) tell(`warning: ${problem}`)
  const { spells, unread } = await proposeSpells(campaign)
  if (unread.length > 0) tell(`warning: ${unreadWarning(unread)}`)
  if (json) {
    return printJson({
      spells: spells.map(({ lines, ...spell }) => ({
        ...spell,
        lines: lines.map(({ session, unit_id, before, match, after }) => ({
          session: session.id,
          unit_id,
          quote: before + match + after,
        })),
      })),
    })
  }
  if (spells.length === 0) tell('No name was found that the catalog lacks.')
  for (const { heard, count, variants, lines } of spells) {
    print(
      `${heard}: ${counted(count, 'line')}${variants.length > 0 ? `, also as ${variants.join(', ')}` : ''}`,
    )
    for (const { session, unit_id, before, match, after } of lines.slice(0, LINES_SHOWN))
      print(`  ${session.label}, line ${unit_id}: ${before}${match}${after}`)
  }
}
