import type { ReactNode } from 'react'
import type { Failure } from '../../shared/contracts/errors'
import type { Answer } from '../app/use-answer'

export function Working(): ReactNode {
  return (
    <p className="state working" role="status">
      Working…
    </p>
  )
}

export function Failed({ failure }: { failure: Failure }): ReactNode {
  return (
    <div className="state" role="alert">
      <h2>This couldn’t be shown</h2>
      <p className="verbatim">{failure.message}</p>
    </div>
  )
}

export function Empty({ title, children }: { title: string; children?: ReactNode }): ReactNode {
  return (
    <div className="state">
      <h2>{title}</h2>
      {children}
    </div>
  )
}

/** An answer's working and failed states, and otherwise what `children` makes of it. */
export function Answered<T>({
  answer,
  children,
}: {
  answer: Answer<T>
  children: (value: T) => ReactNode
}): ReactNode {
  if (answer.failure) return <Failed failure={answer.failure} />
  return answer.value === undefined ? <Working /> : children(answer.value)
}

interface NoticeProps {
  tone?: 'news' | 'warning' | 'failure'
  children: ReactNode
  actions?: ReactNode
}

export function Notice({ tone = 'warning', children, actions }: NoticeProps): ReactNode {
  return (
    <div className={`notice ${tone}`}>
      <div>{children}</div>
      {actions}
    </div>
  )
}
