import { type KeyboardEvent, type ReactNode, useId } from 'react'
import { onListKey } from '../app/list-keys'

interface MenuItem {
  label: string
  title?: string
  run: () => void
}

function onKey(event: KeyboardEvent<HTMLElement>): void {
  // Closing hands the focus to the menu's button, and Tab goes on from there.
  if (event.key === 'Tab') event.currentTarget.hidePopover()
  const items = [...event.currentTarget.querySelectorAll('button')]
  const at = items.indexOf(event.target as HTMLButtonElement)
  onListKey(event, { at, count: items.length, wraps: true }, (to) => items[to]?.focus())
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
            // A popover focuses the item with this attribute each time it opens. React's autoFocus works only once.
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
