import { createStore, type StoreApi } from 'zustand'
import { type Failure, toFailure } from '../../shared/contracts/errors'
import { draftText, type OverlayDraft, parseDraft } from '../../shared/contracts/overlay-draft'
import type { OutputOf } from '../../shared/ipc'
import type { DraftCheck } from '../../shared/ipc/catalog-requests'
import { ask } from '../app/api'
import { refresh } from '../app/queries'
import { inTurn } from '../app/turns'

export interface DraftState {
  /** The form and the raw view both edit this text. Null until it is loaded. */
  text: string | null
  /** Null while the text is something that only the raw view can show. */
  draft: OverlayDraft | null
  base: string
  check: DraftCheck
  /** The text that `check` is about. */
  checked: string | null
  failure: Failure | null
  undo: string[]
  redo: string[]
}

/** The catalog editor. Every change goes to the draft on disk, and only Save touches the overlay. */
export class DraftEditor {
  readonly store: StoreApi<DraftState> = createStore<DraftState>(() => ({
    text: null,
    draft: null,
    base: '',
    checked: null,
    failure: null,
    undo: [],
    redo: [],
    check: { problems: [], affected: [], unsaved: false, outdated: false },
  }))

  private lastField: string | undefined

  get state(): DraftState {
    return this.store.getState()
  }

  /** Picks up a change made elsewhere, unless it would replace something that isn't on disk yet. */
  load(): void {
    inTurn(async () => {
      const { text, checked } = this.state
      if (text !== checked) return
      try {
        const view = await ask('catalog.open')
        if (this.state.text !== text) return
        this.take(view)
        // Undo would silently take back the change made elsewhere too, so the history is dropped.
        if (view.text !== text) this.forgetHistory()
      } catch (error) {
        this.store.setState({ failure: toFailure(error) })
      }
    })
  }

  /** Changes to one `field` in a row are one step to undo. */
  write(text: string, field?: string): void {
    const { text: before, undo } = this.state
    if (before === null || before === text) return
    const continues = field !== undefined && field === this.lastField
    this.lastField = field
    this.put(text, { undo: continues ? undo : [...undo, before], redo: [] })
  }

  edit(change: (draft: OverlayDraft) => OverlayDraft, field?: string): void {
    if (this.state.draft) this.write(draftText(change(this.state.draft)), field)
  }

  step(step: 'undo' | 'redo'): void {
    const { text, [step]: from } = this.state
    const back = step === 'undo' ? 'redo' : 'undo'
    const target = from.at(-1)
    if (target === undefined || text === null) return
    this.lastField = undefined
    this.put(target, { [step]: from.slice(0, -1), [back]: [...this.state[back], text] })
  }

  save(): void {
    // A file changed elsewhere is overwritten only if the user had seen the warning when they clicked.
    const overwrite = this.state.check.outdated
    inTurn(async () => {
      const { text, base, check } = this.state
      if (text === null || check.problems.length > 0) return
      try {
        const view = await ask('catalog.save', { text, base, overwrite })
        if (this.state.text === text) this.take(view)
        else this.store.setState({ base: view.base })
      } finally {
        refresh()
      }
    })
  }

  /** Goes back to the saved catalog. Undo brings the draft back. */
  discard(): void {
    inTurn(async () => {
      const { text, undo } = this.state
      this.take(await ask('catalog.discard'))
      this.lastField = undefined
      if (text !== null) this.store.setState({ undo: [...undo, text], redo: [] })
    })
  }

  private forgetHistory(): void {
    this.lastField = undefined
    this.store.setState({ undo: [], redo: [] })
  }

  private put(text: string, history: Partial<DraftState>): void {
    this.store.setState({ text, draft: parseDraft(text), ...history })
    inTurn(async () => {
      if (this.state.text !== text) return
      this.store.setState({
        check: await ask('catalog.draft', { text, base: this.state.base }),
        checked: text,
      })
    })
  }

  private take({ text, base, check }: OutputOf<'catalog.open'>): void {
    const draft = text === this.state.text ? this.state.draft : parseDraft(text)
    this.store.setState({ text, draft, base, check, checked: text, failure: null })
  }
}
