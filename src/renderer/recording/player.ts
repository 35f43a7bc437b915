import { createStore, type StoreApi } from 'zustand'
import { linkAtTime, partAt } from '../../shared/contracts/recording'
import type { Unit } from '../../shared/contracts/source'
import { ask } from '../app/api'
import { attempt, toast } from '../app/store'
import { askForRecording } from './RecordingDialog'

/** Playing starts this much early, so that the first word isn't cut off. */
const LEAD_SECONDS = 2

export interface Playing {
  url: string
  name: string
  /** Where in the recording to begin. */
  from: number
  offset: number
  /** The lines of this part of the session. */
  units: Unit[]
}

interface PlayerState {
  playing: Playing | null
  /** The line that is being said. */
  line: number | null
}

/** Plays one session's recording. */
export class Player {
  readonly store: StoreApi<PlayerState> = createStore<PlayerState>(() => ({ playing: null, line: null }))

  constructor(private readonly id: string) {}

  /** Stops if it is playing, and otherwise plays from just before the line. */
  readonly toggle = attempt(async (units: readonly Unit[], line: number) => {
    if (this.store.getState().playing) return this.stop()
    const parts = await ask('recordings.view', { id: this.id })
    const part = partAt(parts, line)
    if (!part?.recording) return askForRecording(this.id)
    const { recording, first_unit_id } = part
    const own = units.slice(
      first_unit_id - 1,
      (parts[parts.indexOf(part) + 1]?.first_unit_id ?? Infinity) - 1,
    )
    const start = own.findLast((unit) => unit.id <= line && unit.start !== null)?.start ?? null
    if (start === null) toast('This line has no time, so the recording plays from its start.')
    const from = Math.max(0, (start ?? 0) + recording.offset - LEAD_SECONDS)
    if (recording.kind === 'link') return ask('app.openLink', linkAtTime(recording.url, from))
    const url = await ask('recordings.locate', recording)
    if (url !== null)
      return this.store.setState({
        playing: { url, name: recording.name, from, offset: recording.offset, units: own },
      })
    const find = attempt(async () => {
      const picked = await ask('recordings.pick')
      if (picked?.sample === recording.sample) this.toggle(units, line)
      else if (picked)
        toast(`${picked.name} is another recording. To use it, choose More, then Recording.`, 'failure')
    })
    toast(`${recording.name} isn't where it was.`, 'failure', { label: 'Find it…', run: find })
  })

  stop(): void {
    this.store.setState({ playing: null, line: null })
  }

  /** Marks the line that is being said. */
  reached(seconds: number): void {
    const { playing } = this.store.getState()
    const line = playing?.units.findLast(({ start }) => start !== null && start <= seconds - playing.offset)
    this.store.setState({ line: line?.id ?? null })
  }
}
