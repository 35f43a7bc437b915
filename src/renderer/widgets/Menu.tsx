import { type KeyboardEvent, type ReactNode, useId } from 'react'

interface MenuItem {
  label: string
  title?: string
  run: () => void
}

function moveFocus(event: KeyboardEvent<HTMLElement>): void {
  const items = [...event.currentTarget.querySelectorAll('button')]
  const at = items.indexOf(event.target as HTMLButtonElement)
  const to = { ArrowDown: at + 1, ArrowUp: at - 1, Home: 0, End: -1 }[event.key]
  if (to === undefined) return
  event.preventDefault()
  items.at(to % items.length)?.focus()
}

function onKey(event: KeyboardEvent<HTMLElement>): void {
  // Closing hands the focus to the menu's button, and Tab goes on from there.
  if (event.key === 'Tab') event.currentTarget.hidePopover()
  else moveFocus(event)
}

export function Menu({
  label,
  items,
  className,
}: {
  label: string
  items: MenuItem[]
  className?: string
}): ReactNode {
  const id = useId()
  return (
    <>
      <button className={`menu-button ${className ?? ''}`} popoverTarget={id} aria-haspopup="menu">
        <span>{label}</span>
      </button>
      <div id={id} className="menu" popover="auto" role="menu" aria-label={label} onKeyDown={onKey}>
        {items.map((item, i) => (
          <button
            key={i}
            role="menuitem"
            // The attribute, which a popover acts on as it opens. React's autoFocus acts once, at mounting.
            ref={i === 0 ? (first) => first?.setAttribute('autofocus', '') : undefined}
            title={item.title}
            onClick={({ currentTarget }) => {
              currentTarget.parentElement?.hidePopover()
              item.run()
            }}
          >
            {item.label}
          </button>
        ))}
      </div>
    </>
  )
}
