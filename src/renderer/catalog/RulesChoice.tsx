import type { ReactNode } from 'react'
import type { CampaignRules, Library } from '../../shared/contracts/campaign'
import { sessionLabel } from '../../shared/wording/cast-words'
import { attempt, change, openDialog, useApp } from '../app/store'
import { Picker } from '../widgets/Picker'

type Edition = CampaignRules['edition']

const otherThan = (edition: Edition): Edition => (edition === '2024' ? '2014' : '2024')

function inWords(rules: CampaignRules | null): string {
  if (!rules)
    return 'This campaign hasn’t said which rules it plays. Spells show their 2014 level and school.'
  const { edition, from } = rules
  if (!from) return `This campaign plays the ${edition} rules.`
  const since =
    from.session === undefined ? (from.date ?? from.added?.slice(0, 10)) : `session ${from.session}`
  return `This campaign plays the ${edition} rules from ${since} on, and the ${otherThan(edition)} rules before.`
}

async function setRules(edition: Edition | null, from: string | null): Promise<void> {
  await change('library.setRules', { edition, from })
}

function askSince(edition: Edition, { sessions }: Library): void {
  openDialog(
    <Picker<string | null, void>
      title={`Since when do you play the ${edition} rules?`}
      hint={`Sessions before that count as played under the ${otherThan(edition)} rules.`}
      options={[
        { value: null, label: 'From the start' },
        ...sessions
          .slice(1)
          .map((session) => ({ value: session.id, label: `From ${sessionLabel(session)}` })),
      ]}
      onPick={(from) => setRules(edition, from)}
    />,
  )
}

/** The edition picks a spell's level and school, and whether Divine Smite is a spell. */
export function RulesChoice(): ReactNode {
  const library = useApp((state) => state.library)
  if (!library) return null
  const choose = attempt(async (edition: Edition) =>
    library.sessions.length > 1 ? askSince(edition, library) : setRules(edition, null),
  )
  return (
    <section className="stack" aria-label="Rules">
      <h2>Rules</h2>
      <p>{inWords(library.rules)} Divine Smite counts as a spell under the 2024 rules alone.</p>
      <div className="fields">
        <button onClick={() => choose('2014')}>We play the 2014 rules…</button>
        <button onClick={() => choose('2024')}>We play the 2024 rules…</button>
      </div>
    </section>
  )
}
