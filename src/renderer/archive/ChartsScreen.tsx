import { type ReactNode, useState } from 'react'
import type { Bar, CastFilter, Dimension } from '../../shared/archive'
import { counted } from '../../shared/names'
import { go } from '../app/store'
import { useAnswer } from '../app/use-answer'
import { useTint } from '../widgets/CasterName'
import { Choice } from '../widgets/Field'
import { Page, Scroll } from '../widgets/Page'
import { Answered, Empty } from '../widgets/States'
import { useLimit } from '../widgets/use-limit'
import { CastTable } from './CastTable'

const titles: [Dimension, string][] = [
  ['caster', 'By caster'],
  ['spell', 'By spell'],
  ['level', 'By level'],
  ['school', 'By school'],
  ['session', 'By session, newest first'],
]

export function ChartsScreen({ filter }: { filter: CastFilter }): ReactNode {
  const { creatures, where } = filter
  const answer = useAnswer('archive.charts', filter)
  const narrow = (dimension: Dimension, key: string | undefined): void =>
    go({ kind: 'charts', creatures, where: { ...where, [dimension]: key } })
  const narrowed = titles
    .map(([dimension]) => dimension)
    .filter((dimension) => where[dimension] !== undefined)
  return (
    <Page
      title="Charts"
      actions={
        <>
          <span className="buttons grow">
            <span className="quiet">{answer.value && counted(answer.value.total, 'cast')}</span>
            {narrowed.map((dimension) => (
              <button key={dimension} title="Remove this filter" onClick={() => narrow(dimension, undefined)}>
                {answer.value?.bars[dimension].find(({ key }) => key === where[dimension])?.label ??
                  where[dimension]}{' '}
                ×
              </button>
            ))}
          </span>
          <Choice checked={creatures} onChange={(wanted) => go({ kind: 'charts', where, creatures: wanted })}>
            With creatures
          </Choice>
        </>
      }
    >
      <Answered answer={answer}>
        {({ total, bars }) =>
          total === 0 ? (
            <Empty title="No casts to chart">
              <p>
                {narrowed.length > 0
                  ? 'None passes these filters. Remove one above.'
                  : 'Casts appear here once a session has some.'}
              </p>
            </Empty>
          ) : (
            <div className={narrowed.length > 0 ? 'charts-page with-rows' : 'charts-page'}>
              <Scroll label="Charts">
                <div className="charts">
                  {titles.map(([dimension, title]) => (
                    <Chart
                      key={dimension}
                      title={title}
                      bars={dimension === 'session' ? bars.session.toReversed() : bars[dimension]}
                      onOpen={(key) => narrow(dimension, key === where[dimension] ? undefined : key)}
                    />
                  ))}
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
          className={`bar${unknown ? ' unknown' : caster ? ' tinted' : ''}`}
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
