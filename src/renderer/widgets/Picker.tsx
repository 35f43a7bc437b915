import { type ReactNode, useEffect, useId, useMemo, useRef, useState } from 'react'
import { spellingLikeness } from '../../shared/text/likeness'
import { nameKey } from '../../shared/text/names'
import { lettersOf } from '../../shared/text/words'
import { onListKey, positionAfter } from '../app/list-keys'
import { useTypeAhead } from '../app/type-ahead'
import { Dialog } from './Dialog'

export interface PickerOption<T> {
  value: T
  label: string
  /** Shown beside the label, and searched with it. */
  detail?: string
}

interface PickerProps<T, Outcome> {
  title: string
  /** The likeliest first. */
  options: readonly PickerOption<T>[]
  /** Offers what was typed, when it is none of the options. */
  others?: (typed: string) => PickerOption<T>[]
  hint?: ReactNode
  onPick: (value: T) => Outcome | Promise<Outcome>
  onDone?: (outcome: Outcome) => void
}

/** A long list is drawn a page at a time, as the arrows or the scrollbar come near its end. */
const PAGE_SIZE = 40
const LIKENESS_OF_A_SLIP = 0.75

function matching<T>(options: readonly PickerOption<T>[], typed: string): PickerOption<T>[] {
  const [query, letters] = [nameKey(typed), lettersOf(typed)]
  // Two swapped letters are two edits, which is too many for a short name.
  const swapped = new Set(
    [...letters].map(
      (_, i) => letters.slice(0, i) + letters.charAt(i + 1) + letters.charAt(i) + letters.slice(i + 2),
    ),
  )
  const rank = ({ label, detail = '' }: PickerOption<T>): number => {
    const name = nameKey(label)
    const all = ` ${name} ${nameKey(detail)}`
    if (lettersOf(name) === letters) return 0
    if (lettersOf(name).startsWith(letters)) return 1
    if (query.split(' ').every((word) => all.includes(` ${word}`))) return 2
    if (lettersOf(all).includes(letters)) return 3
    // A slip of the fingers comes last, the likeliest first.
    if (swapped.has(lettersOf(name))) return 3.5
    const likeness = letters.length < 5 ? 0 : spellingLikeness(lettersOf(name), letters)
    return likeness >= LIKENESS_OF_A_SLIP ? 4 - likeness / 2 : 4
  }
  return options
    .map((option) => ({ option, rank: rank(option) }))
    .filter((ranked) => ranked.rank < 4)
    .sort((a, b) => a.rank - b.rank)
    .map(({ option }) => option)
}

/** A dialog for choosing from a list, which typing narrows. */
export function Picker<T, Outcome = unknown>({
  title,
  options,
  others,
  hint,
  onPick,
  onDone,
}: PickerProps<T, Outcome>): ReactNode {
  const [typed, setTyped] = useState('')
  const [position, setPosition] = useState(0)
  const input = useRef<HTMLInputElement>(null)
  const listId = useId()
  const shown = useMemo(() => {
    const found = matching(options, typed)
    const isNew = typed.trim() !== '' && !found.some(({ label }) => lettersOf(label) === lettersOf(typed))
    // What was typed is offered on the first page, however many options match it.
    return others && isNew ? found.toSpliced(PAGE_SIZE, 0, ...others(typed.trim())) : found
  }, [options, others, typed])
  const active = positionAfter(0, { at: position, count: shown.length })
  const chosen = shown[active]
  const [pages, setPages] = useState(1)
  const drawn = shown.slice(0, active + pages * PAGE_SIZE)
  useEffect(() => {
    document.getElementById(`${listId}-${active}`)?.scrollIntoView({ block: 'nearest' })
  }, [listId, active, typed])

  useTypeAhead(({ text, step }) => {
    setTyped(text ?? '')
    setPosition(step)
  })

  return (
    <Dialog
      title={title}
      action="Choose"
      disabled={!chosen}
      onSubmit={chosen && (() => onPick(chosen.value))}
      onDone={onDone}
    >
      {hint && <p className="quiet">{hint}</p>}
      <input
        ref={input}
        type="text"
        role="combobox"
        aria-label={title}
        aria-expanded
        aria-controls={listId}
        aria-activedescendant={chosen && `${listId}-${active}`}
        placeholder="Type to narrow the list"
        maxLength={200}
        value={typed}
        onKeyDown={(event) => onListKey(event, { at: active, count: shown.length }, setPosition)}
        onChange={({ target }) => {
          setTyped(target.value)
          setPosition(0)
          setPages(1)
        }}
      />
      {shown.length === 0 && <p className="quiet">Nothing matches.</p>}
      <ul
        id={listId}
        className="options"
        role="listbox"
        aria-label="Choices"
        onScroll={({ currentTarget: list }) => {
          if (drawn.length < shown.length && list.scrollHeight - list.scrollTop < 2 * list.clientHeight)
            setPages(pages + 1)
        }}
      >
        {drawn.map(({ label, detail }, i) => (
          <li
            key={i}
            id={`${listId}-${i}`}
            role="option"
            aria-selected={i === active}
            onMouseDown={(event) => {
              // The focus stays in the box, in case the choice is refused.
              event.preventDefault()
              setPosition(i)
            }}
            onClick={() => input.current?.form?.requestSubmit()}
          >
            {label} <span className="quiet">{detail}</span>
          </li>
        ))}
      </ul>
    </Dialog>
  )
}
