import { type ReactNode, useState } from 'react'
import {
  type Bar,
  type CastFilter,
  type Charts,
  type Dimension,
  dimensions,
} from '../../shared/contracts/archive'
import { counted } from '../../shared/text/names'
import { go } from '../app/store'
import { useAnswer } from '../app/use-answer'
import { useTint } from '../widgets/CasterName'
import { Choice } from '../widgets/Field'
import { Page, Scroll } from '../widgets/Page'
import { Answered, Empty } from '../widgets/States'
import { useLimit } from '../widgets/use-limit'
import { CastTable } from './CastTable'
import { Course } from './Course'
import { classes } from '../widgets/classes'
import css from './archive.module.css'

const titles: [Dimension, string][] = [
  ['caster', 'By caster'],
  ['spell', 'By spell'],
  ['level', 'By level'],
  ['school', 'By school'],
]

export function ChartsScreen({ filter }: { filter: CastFilter }): ReactNode {
  const { where } = filter
  const answer = useAnswer('archive.charts', filter)
  const narrow = (dimension: Dimension, key: string | undefined): void =>
    go({ kind: 'charts', ...filter, where: { ...where, [dimension]: key } })
  const narrowed = dimensions.filter((dimension) => where[dimension] !== undefined)
  return (
    <Page
      title="Charts"
      actions={
        <>
          <span className="buttons grow">
            <span className="quiet">{answer.value && totalsOf(answer.value)}</span>
            {narrowed.map((dimension) => (
              <button
                key={dimension}
                className="chip"
                title="Remove this filter"
                onClick={() => narrow(dimension, undefined)}
              >
                {answer.value?.bars[dimension].find(({ key }) => key === where[dimension])?.label ??
                  where[dimension]}{' '}
                ×
              </button>
            ))}
          </span>
          <Choice
            checked={filter.creatures}
            onChange={(creatures) => go({ kind: 'charts', ...filter, creatures })}
          >
            With creatures
          </Choice>
          <Choice
            checked={filter.reviewed_only ?? false}
            onChange={(reviewed_only) => go({ kind: 'charts', ...filter, reviewed_only })}
          >
            Reviewed only
          </Choice>
        </>
      }
    >
      <Answered answer={answer}>
        {({ total, bars, course }) =>
          total === 0 ? (
            <Empty title="No casts to chart">
              <p>
                {narrowed.length > 0 || filter.reviewed_only
                  ? 'None passes these filters. Remove one above.'
                  : 'Casts appear here once a session has some.'}
              </p>
            </Empty>
          ) : (
            <div className={classes(css.chartsPage, narrowed.length > 0 && css.withRows)}>
              <Scroll label="Charts">
                {course.length > 1 && (
                  <Course
                    steps={course}
                    chosen={where.session}
                    onOpen={(bars) => go({ kind: 'charts', ...filter, where: { ...where, ...bars } })}
                  />
                )}
                <div className={css.charts}>
                  {titles.map(([dimension, title]) => (
                    <Chart
                      key={dimension}
                      title={title}
                      bars={bars[dimension]}
                      onOpen={(key) => narrow(dimension, key === where[dimension] ? undefined : key)}
                    />
                  ))}
                  {narrowed.length === 0 && <Accuracy />}
                </div>
              </Scroll>
              {narrowed.length > 0 && <Rows key={JSON.stringify(filter)} filter={filter} />}
            </div>
          )
        }
      </Answered>
    </Page>
  )
}

/** Says what the total leaves out, so that it can be squared with the list of sessions. */
function totalsOf({ total, reviewed, left_out: { creatures, unreviewed } }: Charts): string {
  const others = [
    creatures > 0 && `${creatures} by creatures`,
    unreviewed > 0 && `${unreviewed} unreviewed`,
  ].filter(Boolean)
  return `${counted(total, 'cast')}, ${reviewed.toLocaleString('en-US')} reviewed${others.length > 0 ? `. Left out: ${others.join(' and ')}` : ''}`
}

function Accuracy(): ReactNode {
  const {
    sessions = 0,
    right = 0,
    wrong = 0,
    missed = 0,
  } = useAnswer('archive.accuracy', undefined).value ?? {}
  return (
    <section aria-label="The extractor at your table">
      <h2>The extractor at your table</h2>
      <p className={sessions === 0 ? 'quiet' : undefined}>
        {sessions === 0
          ? 'Review every cast of a session, and this says how often the offline extractor was right.'
          : `In the ${counted(sessions, 'session')} that you have reviewed, ${right} of its ${counted(right + wrong, 'cast')} were right, and it missed ${missed} that you added or accepted.`}
      </p>
    </section>
  )
}

interface ChartProps {
  title: string
  bars: Bar[]
  onOpen: (key: string) => void
}

function Chart({ title, bars, onOpen }: ChartProps): ReactNode {
  const tint = useTint()
  const known = bars.filter(({ unknown }) => !unknown)
  const { shown, more } = useLimit(known, 10)
  const longest = Math.max(1, ...(known.length > 0 ? known : bars).map(({ count }) => count))
  return (
    <section aria-label={title}>
      <h2>{title}</h2>
      {[...shown, ...bars.filter(({ unknown }) => unknown)].map(({ key, label, count, unknown, caster }) => (
        <button
          key={key}
          className={classes(css.bar, unknown && css.unknown)}
          style={caster && tint(caster)}
          title={label}
          onClick={() => onOpen(key)}
        >
          <span>{label}</span>
          <i style={{ width: `${Math.min(100, (100 * count) / longest)}%` }} />
          <span>{count.toLocaleString('en-US')}</span>
        </button>
      ))}
      {more}
    </section>
  )
}

function Rows({ filter }: { filter: CastFilter }): ReactNode {
  const [skip, setSkip] = useState(0)
  return (
    <Scroll label="Casts behind the bars">
      <div className="stack">
        <Answered answer={useAnswer('archive.casts', { filter, skip })}>
          {(page) => <CastTable page={page} skip={skip} onSkip={setSkip} />}
        </Answered>
      </div>
    </Scroll>
  )
}
