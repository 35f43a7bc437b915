import { listAt, textAt, valueAt } from '../../../encoding/loose-json'
import { type Format, untimed } from '../format'

export const crd3: Format = {
  key: 'crd3',
  label: 'CRD3 JSON',
  recognises: ({ json }) => Array.isArray(valueAt(json, 'TURNS') ?? valueAt(json, 0, 'TURNS')),
  read({ json }) {
    // The chunks of an aligned file can overlap.
    const seen = new Set<unknown>()
    const isNew = (turn: unknown): boolean => {
      const number = valueAt(turn, 'NUMBER') ?? turn
      return !seen.has(number) && Boolean(seen.add(number))
    }
    const turns = Array.isArray(json)
      ? json.flatMap((chunk) => listAt(chunk, 'TURNS')).filter(isNew)
      : listAt(json, 'TURNS')
    // Of several who speak at once, a unit can name one.
    return turns.map((turn) =>
      untimed(
        textAt(turn, 'NAMES', 0),
        listAt(turn, 'UTTERANCES')
          .map((piece) => textAt(piece))
          .join(' '),
      ),
    )
  },
}
