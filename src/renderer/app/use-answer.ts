import PQueue from 'p-queue'
import { useEffect, useState } from 'react'
import { type Failure, toFailure } from '../../shared/contracts/errors'
import type { InputOf, OutputOf, RequestName } from '../../shared/ipc'
import { type Arguments, ask } from './api'
import { useApp } from './store'

export interface Answer<T> {
  /** The latest answer, which may be to an earlier question while `pending`. */
  value: T | undefined
  failure: Failure | null
  pending: boolean
}

interface Settled<T> {
  question: string
  json?: string
  value?: T
  failure: Failure | null
}

/**
 * Keeps an answer up to date: it asks again when the input or the campaign changes, one request at a
 * time. With a `version`, it asks again only when that changes. A null input asks nothing.
 */
export function useAnswer<Name extends RequestName>(
  name: Name,
  input: InputOf<Name> | null,
  version?: string,
): Answer<OutputOf<Name>> {
  const revision = useApp((state) => (version === undefined ? state.revision : 0))
  const question = JSON.stringify({ input, version })
  const [settled, setSettled] = useState<Settled<OutputOf<Name>>>()
  const [line] = useState(() => new PQueue({ concurrency: 1 }))

  useEffect(() => {
    const asked = JSON.parse(question) as { input?: unknown; version?: string }
    if (asked.input === null) return
    let superseded = false
    void line.add(async () => {
      if (superseded) return
      try {
        const value = await ask(name, ...([asked.input] as Arguments<Name>))
        // An unchanged answer keeps its identity, so that nothing is drawn again.
        const json = asked.version === undefined ? JSON.stringify(value) : undefined
        setSettled((last) =>
          json !== undefined && last?.json === json && last.question === question
            ? last
            : { question, json, value, failure: null },
        )
      } catch (error) {
        setSettled({ question, failure: toFailure(error) })
      }
    })
    return () => {
      superseded = true
    }
  }, [line, name, question, revision])

  const pending = settled?.question !== question
  return { value: settled?.value, failure: pending ? null : settled.failure, pending }
}
