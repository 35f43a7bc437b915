export type KeyPath = readonly (string | number)[]

/** As in `catalogs[0].spells[3].name`. */
export function formatPath(path: KeyPath): string {
  return path.map((key, i) => (typeof key === 'number' ? `[${key}]` : i === 0 ? key : `.${key}`)).join('')
}
