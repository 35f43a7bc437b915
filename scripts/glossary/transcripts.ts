import { readSource, readTranscriptFiles } from '../../src/main/app/pipeline/transcript'
import type { Unit } from '../../src/shared/contracts/source'

export async function readUnits(path: string): Promise<readonly Unit[]> {
  return (await readSource(await readTranscriptFiles([path]))).units
}
