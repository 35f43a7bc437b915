import type { ReactNode } from 'react'

export function Page({
  title,
  actions,
  children,
}: {
  title: string
  actions?: ReactNode
  children: ReactNode
}): ReactNode {
  return (
    <>
      <header className="page-head">
        <h1 title={title}>{title}</h1>
        {actions}
      </header>
      {children}
    </>
  )
}

/** The part of a page that scrolls. It takes the focus, so that the keyboard can scroll it. */
export function Scroll({ label, children }: { label: string; children: ReactNode }): ReactNode {
  return (
    <section className="scroll" aria-label={label} tabIndex={0}>
      {children}
    </section>
  )
}

interface TabsProps<T extends string> {
  label: string
  tabs: readonly (readonly [T, string])[]
  current: T
  onChoose: (tab: T) => void
}

export function Tabs<T extends string>({ label, tabs, current, onChoose }: TabsProps<T>): ReactNode {
  return (
    <nav className="tabs" aria-label={label}>
      {tabs.map(([tab, words]) => (
        <button key={tab} aria-current={tab === current ? 'page' : undefined} onClick={() => onChoose(tab)}>
          {words}
        </button>
      ))}
    </nav>
  )
}
