import { partition, sumBy, uniq } from 'es-toolkit'
import type { ReactNode } from 'react'
import type { ProfileView, RunEstimate } from '../../shared/ipc/desktop-requests'
import { costLabel } from '../../shared/wording/manifest-facts'
import type { EarlierAnswers } from '../../shared/contracts/model'
import { counted } from '../../shared/text/names'
import { isOnThisComputer } from '../../shared/contracts/server-address'
import { Choice } from '../widgets/Field'
import { Notice } from '../widgets/States'
import { classes } from '../widgets/classes'
import css from './runs.module.css'

export function Estimate({ estimate, model }: { estimate: RunEstimate; model: ProfileView }): ReactNode {
  const {
    requests,
    chunker_requests,
    tokens,
    cost,
    cost_with_thinking,
    origin,
    forwarded_to,
    too_large,
    reused_chunks,
  } = estimate
  const total = requests + chunker_requests
  return (
    <>
      {model.from_campaign && (
        <Notice>This server is named by the campaign, not by you. Send only if you trust it.</Notice>
      )}
      {forwarded_to !== null && (
        <Notice>This is a cloud model, so the transcript leaves this computer.</Notice>
      )}
      <dl className={classes(css.facts, css.estimate)} aria-label="What would be sent">
        <dt>Sent to</dt>
        <dd>
          <b>{forwarded_to ?? new URL(origin).host}</b>
          {forwarded_to !== null
            ? `, through ${new URL(origin).host}`
            : isOnThisComputer(origin)
              ? ', on this computer'
              : origin.startsWith('http:') && ', unencrypted'}
          {model.key !== 'none' && ', with your key'}
        </dd>
        <dt>Requests</dt>
        <dd>
          {total === 0
            ? 'None: every part is already read'
            : chunker_requests > 0
              ? `About ${total}, of which ${chunker_requests} to find the scenes`
              : total}
          {total > 0 && reused_chunks > 0 && `, with ${counted(reused_chunks, 'part')} already paid for`}
        </dd>
        {total > 0 && (
          <>
            <dt>Tokens</dt>
            <dd>About {tokens.toLocaleString('en-US')}</dd>
            <dt>Cost</dt>
            <dd>
              {cost === null
                ? 'Not known: this model has no prices set'
                : `${costLabel(cost)}, if no part needs a retry`}
              {cost !== null &&
                cost_with_thinking !== null &&
                costLabel(cost_with_thinking) !== costLabel(cost) &&
                `. About ${costLabel(cost_with_thinking)} if the model thinks first`}
            </dd>
          </>
        )}
      </dl>
      {too_large > 0 && (
        <Notice>
          {counted(too_large, 'line is', 'lines are')} too long for this model’s context. Give it a larger one
          in Settings.
        </Notice>
      )}
    </>
  )
}

const CAUSES: Record<EarlierAnswers['changes'][number], string> = {
  catalog: 'the catalog',
  party: 'the party',
  chunks: 'how the transcript is cut',
  model: 'the model or its settings',
  request: 'what is asked of the model',
}

function causesOf(earlier: EarlierAnswers[]): string {
  const causes = earlier.flatMap(({ changes }) => changes.map((change) => CAUSES[change]))
  return new Intl.ListFormat('en').format(uniq(causes))
}

export function EarlierAnswersChoice({
  earlier,
  reused,
  keep,
  onChange,
}: {
  earlier: EarlierAnswers[]
  /** The parts that wouldn't be sent. */
  reused: number
  keep: boolean
  onChange: (keep: boolean) => void
}): ReactNode {
  const [keepable, lost] = partition(earlier, (each) => each.keepable)
  const answers = (some: EarlierAnswers[]): string =>
    counted(
      sumBy(some, ({ count }) => count),
      'answer',
    )
  return (
    <>
      {(reused > 0 || !keep) && (
        <Choice checked={keep} onChange={onChange}>
          Keep the answers already paid for{' '}
          <span className={classes('quiet', css.ownLine)}>
            {keep &&
              keepable.length > 0 &&
              `${answers(keepable)} came before a change in ${causesOf(keepable)}. `}
            {keep ? 'Untick for a fresh reading' : 'Every part is read afresh'}
          </span>
        </Choice>
      )}
      {lost.some(({ finished }) => !finished) && (
        <Notice>
          The {answers(lost)} of the unfinished run can’t be kept, because of a change in {causesOf(lost)}.
        </Notice>
      )}
    </>
  )
}
