import type { Encoder, Module } from '../../engine/contracts/modules'

export const RESULT_FILE = 'result.json'

export const jsonOutput: Module<Encoder> = {
  key: 'json',
  build: () => (result) => {
    const files: [string, unknown][] = [
      ...Object.entries(result.artifacts).map(([lane, artifact]): [string, unknown] => [
        `artifacts/${lane}.json`,
        artifact,
      ]),
      ['manifest.json', result.manifest],
      [RESULT_FILE, result],
    ]
    return files.map(([path, value]) => ({ path, content: `${JSON.stringify(value, null, 2)}\n` }))
  },
}
