import { debounce } from 'es-toolkit'
import { createStore, type StoreApi } from 'zustand'
import { type Failure, toFailure } from '../../shared/contracts/errors'
import type { CastRow, ReviewAction, ReviewView } from '../../shared/contracts/review'
import type { UnitRange } from '../../shared/contracts/source'
import { isDecided, isRecorded } from '../../shared/wording/cast-words'
import { ask } from '../app/api'
import { positionAfter } from '../app/list-keys'
import { refresh } from '../app/queries'
import { report, useApp } from '../app/store'
import { inTurn } from '../app/turns'
import { Player } from '../recording/player'
import { arrange, type Arrangement, type Item, nextOpen } from './arrange'

export interface ReviewState {
  view: ReviewView | null
  failure: Failure | null
  arrangement: Arrangement
  items: Item[]
  /** The items that are casts, without the headings. */
  shown: CastRow[]
  current: string | null
  marked: ReadonlySet<string>
  /** Selected lines: where the selection began, where it ends, and any words selected with the mouse. */
  lines: { anchor: number; head: number; words: string } | null
  /** A new object each time that the transcript should scroll. */
  reveal: { line: number } | null
  /** Actions on their way to the disk, whose answers decide which row is current. */
  unsettled: number
}

export function selectedRange({ anchor, head }: { anchor: number; head: number }): UnitRange {
  return { start_unit_id: Math.min(anchor, head), end_unit_id: Math.max(anchor, head) }
}

/** The cast nearest to the line that was asked for, or else the first that waits. */
function firstToShow(shown: readonly CastRow[], line: number | undefined): CastRow | undefined {
  if (line === undefined) return nextOpen(shown, -1, []) ?? shown[0]
  const distance = (row: CastRow): number =>
    Math.abs((row.source_refs[0]?.start_unit_id ?? Number.MAX_SAFE_INTEGER) - line)
  return shown.toSorted((a, b) => distance(a) - distance(b))[0]
}

const PAUSE_MS = 200

/** The chosen order carries over to the next session that is opened. */
let lastOrder: Arrangement['order'] = 'play'

/** One session's review screen. Keys move at once, and a decision shows only when it is on disk. */
export class Reviewer {
  readonly store: StoreApi<ReviewState>
  readonly player: Player

  private loadWaiting = false
  /** Waits for a pause in the keys, so that no key queues behind the other screens' questions. */
  private readonly refreshSoon = debounce(() => refresh(this.hasNewCaster ? null : [this.id]), PAUSE_MS)
  /** The ids of rows whose decision hasn't been saved yet. */
  private readonly underWay: string[] = []
  /** Where a run of marks made with Shift began, and what was marked before it. */
  private markAnchor: { id: string | null; before: ReadonlySet<string> } | null = null

  constructor(
    readonly id: string,
    start: { cast?: string; line?: number },
  ) {
    const { cast, line } = start
    this.player = new Player(id)
    this.store = createStore<ReviewState>(() => ({
      view: null,
      failure: null,
      items: [],
      shown: [],
      marked: new Set(),
      unsettled: 0,
      arrangement: { filters: {}, order: lastOrder },
      current: cast ?? null,
      lines: line === undefined ? null : { anchor: line, head: line, words: '' },
      reveal: line === undefined ? null : { line },
    }))
  }

  get state(): ReviewState {
    return this.store.getState()
  }

  get currentRow(): CastRow | undefined {
    return this.state.shown.find(({ id }) => id === this.state.current)
  }

  /** What an action applies to: the marked rows, or else the current one. */
  get targets(): CastRow[] {
    const { shown, marked, current } = this.state
    const chosen = shown.filter(({ id }) => marked.has(id))
    return chosen.length > 0 ? chosen : shown.filter(({ id }) => id === current)
  }

  /** The rows shown, less those that a key has just decided. */
  get open(): CastRow[] {
    return this.state.shown.filter(({ id }) => !this.underWay.includes(id))
  }

  /** The rows that wait, whatever the filters. */
  get undecided(): CastRow[] {
    return this.state.view?.rows.filter((row) => !isDecided(row) && !this.underWay.includes(row.id)) ?? []
  }

  /** The first of the selected lines, or else of the current cast. */
  get chosenLine(): number {
    const { lines } = this.state
    return lines ? selectedRange(lines).start_unit_id : (this.currentRow?.source_refs[0]?.start_unit_id ?? 1)
  }

  load(): void {
    if (this.loadWaiting) return
    this.loadWaiting = true
    inTurn(async () => {
      this.loadWaiting = false
      try {
        this.show(await ask('review.view', { id: this.id }))
      } catch (error) {
        this.store.setState({ failure: toFailure(error) })
      }
    })
  }

  /** Actions reach the disk in the order of the keys. */
  act(action: ReviewAction, onRefused: (error: unknown) => void = report): void {
    const ids = 'ids' in action ? action.ids : []
    if ('ids' in action && ids.length === 0) return
    this.underWay.push(...ids)
    const followsAnswer = ids.length === 0 || action.kind === 'merge' || action.kind === 'split'
    // An edited row may leave a filtered list, and the next one then takes its place.
    const mayLeave = action.kind === 'edit' && Object.values(this.state.arrangement.filters).some(Boolean)
    const unsettles = Number(followsAnswer || mayLeave)
    this.mark([])
    this.store.setState({ lines: null, unsettled: this.state.unsettled + unsettles })
    inTurn(async () => {
      try {
        const view = await ask('review.act', { id: this.id, action })
        this.show(view)
        this.refreshSoon()
        const touched = this.state.shown.find(({ id }) => view.touched.includes(id))
        if (touched && followsAnswer) this.choose(touched.id)
      } catch (error) {
        onRefused(error)
      }
      this.underWay.splice(0, ids.length)
      if (unsettles) this.store.setState({ unsettled: this.state.unsettled - 1 })
    })
  }

  /** Accepts or rejects, and moves on to the next row that waits. */
  decide(kind: 'accept' | 'reject'): void {
    const ids = this.targets.map(({ id }) => id)
    this.act({ kind, ids })
    this.toNextOpen()
  }

  toNextOpen(): void {
    const next = nextOpen(this.state.shown, this.position, this.underWay)
    if (next) this.choose(next.id)
  }

  choose(id: string): void {
    const line = this.state.view?.rows.find((row) => row.id === id)?.source_refs[0]?.start_unit_id
    this.markAnchor = null
    this.store.setState({ current: id, lines: null, ...(line !== undefined && { reveal: { line } }) })
  }

  move(step: number, marking: boolean = false): void {
    const { shown } = this.state
    const next = shown[positionAfter(step, { at: this.position, count: shown.length })]
    if (next && marking) this.markThrough(next.id)
    else if (next) this.choose(next.id)
  }

  markThrough(id: string): void {
    const { shown, marked, current } = this.state
    const anchor = this.markAnchor ?? { id: current, before: marked }
    const ends = [anchor.id, id].map((end) =>
      Math.max(
        0,
        shown.findIndex((row) => row.id === end),
      ),
    )
    const run = shown.slice(Math.min(...ends), Math.max(...ends) + 1)
    this.mark([...anchor.before, ...run.map((row) => row.id)])
    this.choose(id)
    this.markAnchor = anchor
  }

  toggleMark(id: string): void {
    const { marked } = this.state
    this.mark(marked.has(id) ? [...marked].filter((other) => other !== id) : [...marked, id])
  }

  mark(ids: Iterable<string>): void {
    this.markAnchor = null
    this.store.setState({ marked: new Set(ids) })
  }

  /** A new order starts from its top. Under new filters the current row stays, if it passes. */
  rearrange(changes: Partial<Arrangement>): void {
    const { view, current } = this.state
    const arrangement = { ...this.state.arrangement, ...changes }
    lastOrder = arrangement.order
    this.store.setState({ arrangement, shown: [], current: changes.order ? null : current })
    if (view) this.show(view)
  }

  /** Selects one line and scrolls to it. */
  showLine(line: number): void {
    this.selectLines({ anchor: line, head: line, words: '' }, true)
  }

  selectLines(lines: ReviewState['lines'], scroll: boolean = false): void {
    this.store.setState({ lines, ...(lines && scroll && { reveal: { line: lines.head } }) })
  }

  /** A caster who is new to the campaign needs a colour, which only the library can give. */
  private get hasNewCaster(): boolean {
    const { party, creatures } = useApp.getState().colours
    const known = new Set([null, ...party, ...creatures])
    return this.state.view?.rows.some((row) => isRecorded(row) && !known.has(row.caster.name)) ?? false
  }

  private get position(): number {
    return Math.max(
      0,
      this.state.shown.findIndex(({ id }) => id === this.state.current),
    )
  }

  private show(answer: ReviewView): void {
    const before = this.state
    // Rows that didn't change keep their identity, so that only the changed ones are drawn again.
    const known = new Map(before.view?.rows.map((row) => [JSON.stringify(row), row]))
    const view = { ...answer, rows: answer.rows.map((row) => known.get(JSON.stringify(row)) ?? row) }
    const items = arrange(view.rows, before.arrangement)
    const shown = items.flatMap((item) => (item.kind === 'cast' ? [item.row] : []))
    const next =
      shown.find(({ id }) => id === before.current) ??
      (before.view
        ? shown[Math.min(this.position, shown.length - 1)]
        : firstToShow(shown, before.lines?.head))
    const marked = new Set(shown.map(({ id }) => id).filter((id) => before.marked.has(id)))
    this.store.setState({ view, items, shown, marked, failure: null, current: next?.id ?? null })
    // A line that a search led to stays in sight.
    if (next && (before.view ? next.id !== before.current : before.reveal === null)) this.choose(next.id)
  }
}
