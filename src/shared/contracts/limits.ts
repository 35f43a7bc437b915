const MIB = 1024 * 1024

export const limits = {
  transcriptBytes: 64 * MIB,
  overlayBytes: 1 * MIB,
  referenceBytes: 4 * MIB,
  replyBytes: 8 * MIB,
  droppedFiles: 20_000,
  nestingDepth: 64,
  unitCharacters: 4000,
} as const

export function inMebibytes(bytes: number): string {
  return `${Number((bytes / MIB).toFixed(1))} MiB`
}
