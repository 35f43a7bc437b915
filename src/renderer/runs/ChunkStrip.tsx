import { type ReactNode, useState } from 'react'
import type { RunReport } from '../../shared/contracts/inspection'
import type { Unit } from '../../shared/contracts/source'
import { counted } from '../../shared/text/names'
import { linesLabel } from '../../shared/wording/cast-words'
import { classes } from '../widgets/classes'
import { useLimit } from '../widgets/use-limit'
import css from './runs.module.css'

type ReportedChunk = RunReport['chunks'][number]

const stateWords: Record<ReportedChunk['state'], string> = {
  accepted: 'Read',
  retried: 'Retried',
  rejected: 'Unread',
  reused: 'Reused',
}

/** `units` is null for a run of an earlier transcript. */
export function ChunkStrip({ chunks, units }: { chunks: ReportedChunk[]; units: Unit[] | null }): ReactNode {
  const [open, setOpen] = useState<ReportedChunk | null>(null)
  const { shown, more } = useLimit(chunks, 120)
  const lines = open && units?.slice(open.start_unit_id - 1, open.end_unit_id)
  return (
    <>
      <ul className={css.strip} aria-label="Parts">
        {shown.map((chunk) => (
          <li key={chunk.chunk}>
            <button
              className={css[chunk.state]}
              aria-expanded={chunk === open}
              title={`${linesLabel(chunk)}${chunk.state === 'rejected' ? '' : `, ${counted(chunk.casts, 'cast')}`}`}
              onClick={() => setOpen(chunk === open ? null : chunk)}
            >
              <b>
                {chunk.chunk}
                {chunk.title !== null && `. ${chunk.title}`}
              </b>
              <span>{stateWords[chunk.state]}</span>
            </button>
          </li>
        ))}
      </ul>
      {more}
      {open && (
        <pre
          className={classes('verbatim', css.chunkLines)}
          role="region"
          aria-label={`Part ${open.chunk}, ${linesLabel(open)}`}
          tabIndex={0}
        >
          {lines
            ?.map(({ id, speaker, text }) => `${id}  ${speaker === null ? '' : `${speaker}: `}${text}`)
            .join('\n') ?? `These are ${linesLabel(open)} of a transcript that the session no longer shows.`}
        </pre>
      )}
    </>
  )
}
