import fc from 'fast-check'

const TOKENS = [
  '\n',
  '\n\n',
  '"',
  ',',
  '\t',
  ':',
  '[',
  ']',
  '{',
  '}',
  '<',
  '>',
  '-->',
  'null',
  '[]',
  '{}',
  '-1',
  '1e999',
  '**',
  '\\',
  '\0',
]

/** The bytes after a few cuts, insertions, repeats and changes of a JSON value. */
export function mutated(original: Buffer) {
  const edit = fc.record({
    kind: fc.constantFrom('cut', 'remove', 'insert', 'byte', 'repeat', 'value'),
    at: fc.noBias(fc.nat(original.length)),
    length: fc.nat(255),
    token: fc.constantFrom(...TOKENS),
  })
  return fc.array(edit, { minLength: 1, maxLength: 4 }).map((edits) =>
    edits.reduce((bytes, { kind, at, length, token }) => {
      const [before, after] = [bytes.subarray(0, at), bytes.subarray(at)]
      const rest = {
        cut: () => [],
        remove: () => [after.subarray(length)],
        insert: () => [Buffer.from(token), after],
        byte: () => [Buffer.of(length), after.subarray(1)],
        repeat: () => [after.subarray(0, length), after],
        value: () => [
          Buffer.from(
            after
              .toString('latin1')
              .replace(/(?<=": ?)(?:"[^"]*"|[\d.]+)/, ['null', '[]', '{}', '-1', '1e999', '"x"'][length % 6]),
            'latin1',
          ),
        ],
      }[kind]()
      return Buffer.concat([before, ...rest])
    }, original),
  )
}
