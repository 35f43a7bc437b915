interface Named {
  name: string
  former_names?: string[]
}

/** Runs remember a profile by the name that it had then, so a former name finds it too. */
export function profileCalled<T extends Named>(profiles: readonly T[], name: string | null): T | undefined {
  if (name === null) return undefined
  return (
    profiles.find((entry) => entry.name === name) ??
    profiles.find((entry) => entry.former_names?.includes(name))
  )
}
