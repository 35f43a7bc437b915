import { counted } from '../../shared/text/names'
import { whatChanged } from '../../shared/wording/rerun-words'
import { attempt, change, toast } from './store'

/** Reads sessions offline again, and says what that changed. Null is every one that is stale. */
export const readAgain = attempt(async (ids: string[] | null) => {
  const reruns = await change('sessions.rerun', { ids })
  if (reruns.length > 0) toast(`Read ${counted(reruns.length, 'session')} again: ${whatChanged(reruns)}.`)
})
