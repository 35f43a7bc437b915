import type { ReactNode } from 'react'
import { dismissToast, useApp } from '../app/store'
import { classes } from '../widgets/classes'
import css from './shell.module.css'

export function Toasts(): ReactNode {
  const toasts = useApp((state) => state.toasts)
  return (
    <section className={css.toasts} aria-label="Messages" aria-live="polite">
      {toasts.map(({ id, message, tone, action }) => (
        <div key={id} className={classes(css.toast, css[tone])}>
          <p>{message}</p>
          {action && (
            <button
              onClick={() => {
                dismissToast(id)
                action.run()
              }}
            >
              {action.label}
            </button>
          )}
          <button className="plain" aria-label="Dismiss" onClick={() => dismissToast(id)}>
            ×
          </button>
        </div>
      ))}
    </section>
  )
}
