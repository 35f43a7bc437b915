import type { ReactNode } from 'react'
import type { RunComparison } from '../../shared/contracts/inspection'
import { counted } from '../../shared/text/names'
import { useAnswer } from '../app/use-answer'
import { Answered } from '../widgets/States'
import { useLimit } from '../widgets/use-limit'
import css from './runs.module.css'

export function Comparison(runs: { id: string; before: string; after: string }): ReactNode {
  return (
    <Answered answer={useAnswer('run.compare', runs)}>
      {({ gained, lost, kept, differences }) => (
        <div className="stack loose">
          <p>Both runs found {counted(kept, 'cast')}.</p>
          <div className="fields">
            <Casts title="Gained in this run" casts={gained} />
            <Casts title="Lost, found only by the other" casts={lost} />
          </div>
          <section className="stack">
            <h2>{differences.length > 0 ? 'What differed' : 'Nothing differed between their manifests'}</h2>
            {differences.length > 0 && (
              <table className={css.differences}>
                <thead>
                  <tr>
                    <th>What</th>
                    <th>This run</th>
                    <th>The other</th>
                  </tr>
                </thead>
                <tbody>
                  {differences.map(({ what, before, after }) => (
                    <tr key={what}>
                      <th scope="row">{what}</th>
                      <td>{after}</td>
                      <td>{before}</td>
                    </tr>
                  ))}
                </tbody>
              </table>
            )}
          </section>
        </div>
      )}
    </Answered>
  )
}

function Casts({ title, casts }: { title: string; casts: RunComparison['gained'] }): ReactNode {
  const { shown, more } = useLimit(casts, 60)
  return (
    <section className="stack" aria-label={title}>
      <h2>
        {title}: {casts.length}
      </h2>
      <ul>
        {shown.map(({ spell, caster, lines }, i) => (
          <li key={i}>
            <b>{spell}</b>{' '}
            <span className="quiet">
              {caster}, {lines || 'on lines that are gone'}
            </span>
          </li>
        ))}
      </ul>
      {more}
    </section>
  )
}
