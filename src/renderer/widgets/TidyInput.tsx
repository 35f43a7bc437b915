import { type ComponentProps, type ReactNode, useState } from 'react'

type TidyInputProps = Omit<ComponentProps<'input'>, 'value' | 'onChange'> & {
  value: string
  onChange: (typed: string) => void
}

/** Shows what is being typed, while its owner keeps a tidied form. Otherwise a trailing space couldn't be typed. */
export function TidyInput({ value, onChange, onBlur, ...rest }: TidyInputProps): ReactNode {
  const [typed, setTyped] = useState<string | null>(null)
  return (
    <input
      type="text"
      {...rest}
      value={typed ?? value}
      onChange={({ target }) => {
        setTyped(target.value)
        onChange(target.value)
      }}
      onBlur={(event) => {
        setTyped(null)
        onBlur?.(event)
      }}
    />
  )
}

/** Names are separated by semicolons, because a name may hold a comma. */
export function splitNames(typed: string): string[] {
  return typed.split(';').flatMap((name) => name.trim() || [])
}
