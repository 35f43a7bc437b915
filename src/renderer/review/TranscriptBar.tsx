import { Play, Search } from 'lucide-react'
import { type KeyboardEvent, type ReactNode, useCallback, useRef, useState } from 'react'
import type { TermMark } from '../../shared/contracts/glossary'
import { phrasePattern } from '../../shared/text/phrase-pattern'
import type { Unit } from '../../shared/contracts/source'
import { useFind } from '../app/commands'
import type { SpellNames } from './SpellPicker'
import { addFromLines, focusPane } from './keys'
import { Reviewer } from './review-store'

interface TranscriptBarProps {
  reviewer: Reviewer
  names: SpellNames
  units: Unit[]
  marks: TermMark[] | undefined
}

/** Finding in the transcript, and playing it. */
export function TranscriptBar({ reviewer, names, units, marks }: TranscriptBarProps): ReactNode {
  const [query, setQuery] = useState('')
  const [hits, setHits] = useState<number[]>([])
  const [position, setPosition] = useState(0)
  const box = useRef<HTMLInputElement>(null)
  useFind(useCallback(() => box.current?.select(), []))

  function show(all: number[], at: number): void {
    const place = (at + all.length) % (all.length || 1)
    const line = all[place]
    setPosition(place)
    reviewer.selectLines(line === undefined ? null : { anchor: line, head: line, words: '' }, true)
  }
  function find(typed: string): void {
    const pattern = typed.trim().length < 2 ? null : phrasePattern([typed], 'start')
    const respelt = new Set(
      marks?.filter(({ right }) => right !== undefined && pattern?.test(right)).map(({ unit_id }) => unit_id),
    )
    const found = pattern
      ? units.filter(({ id, text }) => pattern.test(text) || respelt.has(id)).map(({ id }) => id)
      : []
    setQuery(typed)
    setHits(found)
    show(found, 0)
  }
  function onKey(event: KeyboardEvent): void {
    const step = { ArrowDown: 1, ArrowUp: -1, Enter: event.shiftKey ? -1 : 1 }[event.key]
    if (event.key === 'Enter' && (event.ctrlKey || event.metaKey)) addFromLines(reviewer, names, units)
    else if (step !== undefined) show(hits, position + step)
    else if (event.key === 'Escape') focusPane('transcript')
    else return
    event.preventDefault()
  }
  return (
    <div className="transcript-bar">
      <Search aria-hidden size={15} />
      <input
        ref={box}
        type="text"
        aria-label="Find in this session"
        placeholder="Find in this session"
        maxLength={200}
        value={query}
        onChange={({ target }) => find(target.value)}
        onKeyDown={onKey}
      />
      <span className="quiet grow" aria-live="polite">
        {query.trim().length >= 2 &&
          (hits.length === 0 ? 'Not found' : `${position + 1} of ${hits.length} · Ctrl Enter adds a cast`)}
      </span>
      <button onClick={() => reviewer.player.toggle(units, reviewer.chosenLine)}>
        <Play aria-hidden size={13} /> Play <kbd aria-hidden>P</kbd>
      </button>
    </div>
  )
}
