import { type ReactNode, useState } from 'react'
import type { RunChoice, RunEntry, SessionView } from '../../shared/contracts/campaign'
import type { RunReport } from '../../shared/contracts/inspection'
import type { Unit } from '../../shared/contracts/source'
import { counted } from '../../shared/text/names'
import { attempt, change, openDialog } from '../app/store'
import { useAnswer } from '../app/use-answer'
import { Select } from '../widgets/Field'
import { Scroll } from '../widgets/Page'
import { Answered, Empty, Notice } from '../widgets/States'
import { ChunkStrip } from './ChunkStrip'
import { Comparison } from './Comparison'
import { ManifestPage } from './ManifestPage'
import { Rejections } from './Rejections'
import { RunDialog } from './RunDialog'

const when = new Intl.DateTimeFormat(undefined, { dateStyle: 'medium', timeStyle: 'short' })

export function Inspector({ session, units }: { session: SessionView; units: Unit[] }): ReactNode {
  const { id, current_run, source_digest } = session
  const runs = session.runs.toReversed()
  const [choice, setChoice] = useState({ run: '', other: '', madeUnder: current_run })
  const chosen = choice.madeUnder === current_run ? choice : { run: '', other: '' }
  const run = runs.find((entry) => entry.id === (chosen.run || current_run)) ?? runs[0]
  const report = useAnswer('run.report', run ? { id, run: run.id } : null)
  if (!run) return <Empty title="This session has no run yet" />

  const option = (entry: RunEntry): [string, string] => [
    entry.id,
    [
      `${runs.length - runs.indexOf(entry)}. ${entry.model ?? 'Offline'}`,
      counted(entry.casts, entry.kind),
      when.format(new Date(entry.started_at)),
      entry.parent_run_id !== null && 'with a second try',
      entry.source_digest !== source_digest && 'of another transcript',
    ]
      .filter(Boolean)
      .join(' · '),
  ]
  const choose = (changes: Partial<typeof choice>): void =>
    setChoice({ ...chosen, ...changes, madeUnder: current_run })
  const isOfMoments = run.kind === 'moment'
  const others = runs.filter((entry) => entry !== run && !isOfMoments && entry.kind === run.kind)
  const ownUnits = run.source_digest === source_digest ? units : null
  return (
    <>
      <div className="toolbar">
        <Select
          label="Run"
          value={run.id}
          options={runs.map(option)}
          onChange={(to) => choose({ run: to, other: '' })}
        />
        {run.id === current_run || isOfMoments ? (
          <span className="tag">{isOfMoments ? 'Moments' : 'Current'}</span>
        ) : (
          <button onClick={attempt(() => change('session.chooseRun', { id, run: run.id }))}>
            {ownUnits ? 'Make current' : 'Go back to this transcript'}
          </button>
        )}
        <span className="grow" />
        {others.length > 0 && (
          <Select
            label="Compare with"
            value={chosen.other}
            options={[['', 'Compare with…'], ...others.map(option)]}
            onChange={(other) => choose({ other })}
          />
        )}
      </div>
      <Scroll label="Run">
        {chosen.other ? (
          <Comparison id={id} before={chosen.other} after={run.id} />
        ) : (
          <Answered answer={report}>
            {(value) => (
              <Report
                key={value.manifest.run_id}
                id={id}
                report={value}
                units={ownUnits}
                find={isOfMoments ? 'moments' : undefined}
              />
            )}
          </Answered>
        )}
      </Scroll>
    </>
  )
}

const chunkerNames: Record<string, string> = { generic: 'by size', 'dnd/scenes': 'by scenes' }

function Report({
  id,
  report,
  units,
  find,
}: {
  id: string
  find: RunChoice['find']
  report: RunReport
  units: Unit[] | null
}): ReactNode {
  const { manifest, chunks } = report
  const { action, producer, requested_module } = manifest.chunk_plan
  const profile = manifest.lanes[0]?.llm_profile?.name ?? null
  const how = (module: string): string => chunkerNames[module] ?? `by ${module}`
  return (
    <div className="stack loose">
      <section className="stack">
        <div className="buttons">
          <h2>{counted(chunks.length, 'part')}</h2>
          <span className="quiet grow">
            Cut {how(producer.module)}
            {action === 'reused' ? ' in an earlier run, and reused' : ' for this run'}
          </span>
          {units && (
            <button
              onClick={() => openDialog(<RunDialog ids={[id]} choice={{ profile, find, rechunk: 'size' }} />)}
            >
              Re-chunk…
            </button>
          )}
        </div>
        {producer.module !== requested_module && (
          <Notice tone="news">
            This run would have cut the transcript {how(requested_module)}, but a plan made{' '}
            {how(producer.module)} was already stored.
          </Notice>
        )}
        <ChunkStrip chunks={chunks} units={units} />
      </section>
      <Rejections
        rejections={report.rejections}
        onRetry={
          units &&
          (() => openDialog(<RunDialog ids={[id]} choice={{ profile, find, retry_of: manifest.run_id }} />))
        }
      />
      <ManifestPage manifest={manifest} />
    </div>
  )
}
