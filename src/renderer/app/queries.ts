import { notifyManager, type Query, QueryClient } from '@tanstack/react-query'
import { isEqual, noop, pick } from 'es-toolkit'
import { type Library, type SessionSummary, sessionSummarySchema } from '../../shared/contracts/campaign'
import type { RequestName } from '../../shared/ipc'
import { ask } from './api'

/** An answer with a version is never invalidated: it is asked for again only when the version changes. */
export type AnswerKey = [name: RequestName, input: unknown, version?: string]

// The default scheduler is a timer, which would delay every answer.
notifyManager.setScheduler(queueMicrotask)

export const queries = new QueryClient({
  defaultOptions: {
    queries: {
      // Answers come from the disk, so being offline must not pause them.
      networkMode: 'always',
      retry: false,
      // An answer is dropped once nothing shows it, so a screen never opens on an old one.
      gcTime: 0,
    },
  },
})

const LIBRARY: AnswerKey = ['library.view', undefined]

/** The sessions whose files changed while nothing else did, or null when anything may have. */
type ChangedSessions = readonly string[] | null

const listeners = new Set<(sessions: ChangedSessions) => void>()

/** For editors that hold their own copy of an answer. Returns a function that stops listening. */
export function onRefresh(listener: (sessions: ChangedSessions) => void): () => void {
  listeners.add(listener)
  return () => void listeners.delete(listener)
}

/** Asks again for whatever is on screen and may have changed. */
export function refresh(sessions: ChangedSessions = null): void {
  for (const query of queries.getQueryCache().getAll())
    if (isAffected(query.queryKey as AnswerKey, sessions)) void askAgain(query.queryKey as AnswerKey)
  for (const id of sessions ?? []) void updateSummary(id)
  for (const listener of listeners) listener(sessions)
}

function isAffected([name, input, version]: AnswerKey, sessions: ChangedSessions): boolean {
  if (version !== undefined) return false
  if (sessions === null) return true
  // A request about one session names it in `id`. All others are about the whole campaign.
  const session = (input as { id?: string } | null | undefined)?.id
  return session === undefined ? name !== 'library.view' : sessions.includes(session)
}

async function whenIdle(queryKey: AnswerKey): Promise<void> {
  const query: Query | undefined = queries.getQueryCache().find({ queryKey })
  if (query?.state.fetchStatus === 'fetching') await query.promise?.catch(noop)
}

/**
 * A request under way may predate the change, so another follows it. It isn't cancelled, because
 * during a long import the changes can come faster than the answers.
 */
async function askAgain(queryKey: AnswerKey): Promise<void> {
  await whenIdle(queryKey)
  await queries.invalidateQueries({ queryKey, exact: true }, { cancelRefetch: false })
}

/** Patches one session's row of the library, which is far cheaper than asking for all of them. */
async function updateSummary(id: string): Promise<void> {
  const queryKey: AnswerKey = ['session.view', { id }]
  // A library that is on its way would overwrite the patch.
  if (queries.isFetching({ queryKey: LIBRARY })) await whenIdle(LIBRARY)
  await whenIdle(queryKey)
  const view = await queries.fetchQuery({ queryKey, queryFn: () => ask('session.view', { id }) }).catch(noop)
  const library = queries.getQueryData<Library>(LIBRARY)
  const before = library?.sessions.find((session) => session.id === id)
  if (!library || !before || !view || mayHaveMoved(before, view)) return askAgain(LIBRARY)
  const after = sessionSummarySchema.parse(view)
  queries.setQueryData<Library>(LIBRARY, {
    ...library,
    sessions: library.sessions.map((session) => (session === before ? after : session)),
  })
}

/** The title counts because it can name a series, as in C2E14. */
function mayHaveMoved(before: SessionSummary, after: SessionSummary): boolean {
  const ordering = ['number', 'date', 'title'] as const
  return !isEqual(pick(before, ordering), pick(after, ordering))
}
