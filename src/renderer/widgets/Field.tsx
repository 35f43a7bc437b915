import { type ReactNode } from 'react'

export function Field({
  label,
  hint,
  children,
}: {
  label: string
  hint?: ReactNode
  children: ReactNode
}): ReactNode {
  return (
    <div className="field">
      <label>
        <span>{label}</span>
        {children}
      </label>
      {hint && <small>{hint}</small>}
    </div>
  )
}

interface ChoiceProps {
  checked: boolean
  onChange: (checked: boolean) => void
  children: ReactNode
  /** Makes it one of the radio buttons of this name. */
  group?: string
  disabled?: boolean
}

export function Choice({ checked, onChange, children, group, disabled }: ChoiceProps): ReactNode {
  return (
    <label className="choice">
      <input
        type={group ? 'radio' : 'checkbox'}
        name={group}
        checked={checked}
        disabled={disabled}
        onChange={({ target }) => onChange(target.checked)}
      />
      <span>{children}</span>
    </label>
  )
}

interface SelectProps<T extends string> {
  value: T
  options: readonly (readonly [value: T, label: string])[]
  onChange: (value: T) => void
  /** For a select that has no visible label. */
  label?: string
}

export function Select<T extends string>({ value, options, onChange, label }: SelectProps<T>): ReactNode {
  return (
    <select aria-label={label} value={value} onChange={({ target }) => onChange(target.value as T)}>
      {options.map(([option, words]) => (
        <option key={option} value={option}>
          {words}
        </option>
      ))}
    </select>
  )
}
