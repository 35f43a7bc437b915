import type { ReactNode } from 'react'
import type { Rerun } from '../../shared/contracts/campaign'
import { counted } from '../../shared/text/names'
import { whatChanged } from '../../shared/wording/rerun-words'
import { go, openDialog, toast } from '../app/store'
import { Dialog, useCloseDialog } from '../widgets/Dialog'
import { useLimit } from '../widgets/use-limit'

const CHANGES: Record<Rerun['rows'][number]['change'], string> = {
  gained: 'New',
  lost: 'No longer counted',
  other_caster: 'Another caster',
}

/** Says what reading sessions again has changed, with the rows one click away. */
export function announceReruns(reruns: Rerun[]): void {
  const show = { label: 'Show', waits: true, run: () => openDialog(<ChangedRows reruns={reruns} />) }
  const hasRows = reruns.some(({ rows }) => rows.length > 0)
  toast(
    `Read ${counted(reruns.length, 'session')} again: ${whatChanged(reruns)}.`,
    'news',
    hasRows ? show : undefined,
  )
}

function ChangedRows({ reruns }: { reruns: Rerun[] }): ReactNode {
  const close = useCloseDialog()
  const { shown, more } = useLimit(
    reruns.flatMap(({ rows, session, title }) => rows.map((row) => ({ ...row, session, title }))),
    100,
  )
  return (
    <Dialog wide title="What reading again changed">
      <ul className="results">
        {shown.map(({ change, spell, caster, line, session, title }, i) => (
          <li key={i}>
            <button
              type="button"
              onClick={() => {
                close()
                go({ kind: 'session', id: session, line: line ?? undefined })
              }}
            >
              <span>
                <span className="tag">{CHANGES[change]}</span> <b>{spell}</b> {caster}
              </span>
              <span className="quiet">{title}</span>
            </button>
          </li>
        ))}
      </ul>
      {more}
    </Dialog>
  )
}
