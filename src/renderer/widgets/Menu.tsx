import { type KeyboardEvent, type ReactNode, useId } from 'react'

interface MenuItem {
  label: string
  title?: string
  run: () => void
}

function moveFocus(event: KeyboardEvent<HTMLElement>): void {
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key]
  if (step === undefined) return
  event.preventDefault()
  const buttons = [...event.currentTarget.querySelectorAll('button')]
  buttons.at((buttons.indexOf(event.target as HTMLButtonElement) + step) % buttons.length)?.focus()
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
      <div
        id={id}
        className="menu"
        popover="auto"
        role="menu"
        aria-label={label}
        onKeyDown={moveFocus}
        onToggle={({ newState, currentTarget }) =>
          newState === 'open' && currentTarget.querySelector('button')?.focus()
        }
      >
        {items.map((item, i) => (
          <button
            key={i}
            role="menuitem"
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
