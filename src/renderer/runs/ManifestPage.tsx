import { Fragment, type ReactNode, useState } from 'react'
import type { Manifest } from '../../shared/contracts/manifest'
import { FINGERPRINTS, manifestFacts } from '../../shared/wording/manifest-facts'
import css from './runs.module.css'

export function ManifestPage({ manifest }: { manifest: Manifest }): ReactNode {
  const [raw, setRaw] = useState(false)
  const facts = manifestFacts(manifest)
  return (
    <section className="stack" aria-label="Manifest">
      <div className="buttons">
        <h2 className="grow">Manifest</h2>
        <button onClick={() => setRaw(!raw)}>{raw ? 'Show as a page' : 'Show raw JSON'}</button>
      </div>
      {raw ? (
        <pre className="verbatim code">{JSON.stringify(manifest, null, 2)}</pre>
      ) : (
        <div className={css.manifest}>
          {[...new Set(facts.map(({ section }) => section))].map((section) => (
            <div key={section}>
              <h3>{section}</h3>
              {section === FINGERPRINTS && (
                <p className="quiet">Two runs with the same fingerprint had the same input.</p>
              )}
              <dl className={css.facts}>
                {facts
                  .filter((fact) => fact.section === section)
                  .map(({ what, value }) => (
                    <Fragment key={what}>
                      <dt>{what}</dt>
                      <dd>{value}</dd>
                    </Fragment>
                  ))}
              </dl>
            </div>
          ))}
        </div>
      )}
    </section>
  )
}
