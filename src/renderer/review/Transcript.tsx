import { useVirtualizer } from '@tanstack/react-virtual'
import { type MouseEvent, type ReactNode, useEffect, useMemo, useRef } from 'react'
import { useStore } from 'zustand'
import type { SessionView } from '../../shared/contracts/campaign'
import type { MomentRow } from '../../shared/contracts/moments'
import type { Caster, CastRow } from '../../shared/contracts/review'
import { hasCoarseTimes, type Unit, type UnitRange } from '../../shared/contracts/source'
import { groupBy } from '../../shared/group-by'
import type { OutputOf } from '../../shared/ipc'
import { readableLines } from '../../shared/text/sentences'
import { isRecorded } from '../../shared/wording/cast-words'
import { useTint } from '../widgets/CasterName'
import { classes } from '../widgets/classes'
import { Line, Words } from './Line'
import { type Reviewer, selectedRange } from './review-store'
import css from './transcript.module.css'

interface TranscriptProps {
  reviewer: Reviewer
  units: Unit[]
  session: SessionView
  moments: MomentRow[]
  terms: OutputOf<'glossary.inSession'> | undefined
}

const within = (line: number, ranges: readonly UnitRange[]): boolean =>
  ranges.some(({ start_unit_id, end_unit_id }) => start_unit_id <= line && line <= end_unit_id)

function lineAt(node: Node | null): number | null {
  const words = (node instanceof Element ? node : node?.parentElement)?.closest<HTMLElement>('[data-line]')
  return words ? Number(words.dataset.line) : null
}

export function Transcript({ reviewer, units, session, terms, moments }: TranscriptProps): ReactNode {
  const rows = useStore(reviewer.store, ({ view }) => view?.rows)
  const current = useStore(reviewer.store, (state) => state.view?.rows.find(({ id }) => id === state.current))
  const lines = useStore(reviewer.store, (state) => state.lines)
  const reveal = useStore(reviewer.store, (state) => state.reveal)
  const scroller = useRef<HTMLDivElement>(null)
  const tint = useTint()
  const isCoarse = useMemo(() => hasCoarseTimes(units), [units])
  const readable = useMemo(() => readableLines(units), [units])
  const list = useVirtualizer({
    count: units.length,
    getScrollElement: () => scroller.current,
    estimateSize: (i) =>
      readable[i]?.fragments.length === 0 ? 0 : 30 + 22 * Math.floor((units[i]?.text.length ?? 0) / 60),
    overscan: 4,
    scrollPaddingStart: 80,
    scrollPaddingEnd: 80,
  })
  useEffect(() => {
    // A line chosen with the arrow keys only needs to be in sight. A cast needs the talk around it.
    const align = document.activeElement === scroller.current && reviewer.state.lines ? 'auto' : 'center'
    if (reveal) list.scrollToIndex(reveal.line - 1, { align })
  }, [list, reveal, reviewer])

  const heard = useStore(reviewer.player.store, (state) => state.line)
  useEffect(() => {
    if (heard !== null) list.scrollToIndex(heard - 1, { align: 'auto' })
  }, [list, heard])
  const casterOf = useMemo(
    () =>
      new Map(
        session.speakers.map(({ label, role, numbered }): [string, Caster] => [
          label,
          role?.kind === 'character'
            ? { name: role.name, kind: 'character' }
            : { name: role || numbered ? null : label, kind: 'player' },
        ]),
      ),
    [session.speakers],
  )
  const masters = useMemo(
    () =>
      new Set<string | null>(
        session.speakers.filter(({ role }) => role?.kind === 'game_master').map(({ label }) => label),
      ),
    [session.speakers],
  )
  const marksOf = useMemo(() => groupBy(terms?.marks ?? [], ({ unit_id }) => unit_id), [terms])
  const definitions = useMemo(() => new Map(terms?.definitions), [terms])

  function select({ shiftKey, target }: MouseEvent): void {
    const selection = window.getSelection()
    const clicked = lineAt(target as Node)
    const dragged = selection && !selection.isCollapsed && !shiftKey ? selection : null
    const head = lineAt(dragged?.focusNode ?? null) ?? clicked
    if (head === null) return
    const anchor = shiftKey ? (lines?.anchor ?? head) : (lineAt(dragged?.anchorNode ?? null) ?? head)
    if (shiftKey) selection?.removeAllRanges()
    reviewer.selectLines({ anchor, head, words: anchor === head ? (dragged?.toString().trim() ?? '') : '' })
  }

  const castOn = (line: number): CastRow | undefined =>
    current && within(line, current.source_refs)
      ? current
      : rows?.find((row) => isRecorded(row) && within(line, row.source_refs))
  return (
    <div
      ref={scroller}
      id="transcript"
      className={classes(css.transcript, session.speakers.length === 0 && css.voiceless)}
      tabIndex={0}
      role="region"
      aria-label="Transcript"
      onMouseUp={select}
    >
      <div className="virtual" style={{ height: list.getTotalSize() }}>
        {list.getVirtualItems().map(({ index, start }) => {
          const unit = units[index]
          const { fragments = [], isAside } = readable[index] ?? {}
          if (!unit || fragments.length === 0) return null
          const ids = fragments.map(({ id }) => id)
          const casts = ids.map(castOn)
          const cast = casts.find((each) => each === current) ?? casts.find(Boolean)
          const speaker = unit.speaker === null ? undefined : casterOf.get(unit.speaker)
          const className = classes(
            css.line,
            cast && (cast === current ? css.evidence : css.cited),
            isAside && css.aside,
            lines && ids.some((id) => within(id, [selectedRange(lines)])) && css.selected,
            ids.some((id) => id === heard) && css.heard,
            moments.some(({ source_refs }) => within(unit.id, source_refs)) && css.kept,
            within(unit.id, session.unread) && css.unread,
          )
          return (
            <div
              key={index}
              ref={list.measureElement}
              data-index={index}
              data-line={unit.id}
              className={className}
              style={{ top: start, ...(cast && tint(cast.caster)) }}
            >
              <Line
                unit={unit}
                isTimeMark={isCoarse}
                speaker={speaker}
                isGameMaster={masters.has(unit.speaker)}
              >
                {fragments.map((fragment, i) => [
                  i > 0 && ' ',
                  <Words
                    key={fragment.id}
                    text={units[fragment.id - 1]?.text ?? ''}
                    fragment={fragment}
                    spell={cast?.spell}
                    marks={marksOf.get(fragment.id)}
                    definitions={definitions}
                  />,
                ])}
              </Line>
            </div>
          )
        })}
      </div>
    </div>
  )
}
