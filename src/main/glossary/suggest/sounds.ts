// Metaphone drops the vowels, and a short name is little else. So a name is respelt with one letter for each
// sound, and compared by an edit distance in which sounds that are easily confused cost little.

const RESPELLINGS: [RegExp, string][] = [
  [/[^\p{L}]/gu, ''],
  [/^kn|^gn/, 'n'],
  [/^wr/, 'r'],
  [/^x/, 'z'],
  [/ph/g, 'f'],
  [/chr/g, 'kr'],
  [/t?s?ch|sh|ti(?=on)/g, 'C'],
  [/th/g, 'T'],
  [/(?<=[aeiou])gh/g, ''],
  [/c(?=[eiy])/g, 's'],
  [/dg(?=e)/g, 'j'],
  [/qu/g, 'kw'],
  [/[cq]/g, 'k'],
  [/x/g, 'ks'],
  [/(?<=.)h(?![aeiouy])|(?<=[^aeiouy])h/g, ''],
  [/(?<=[aeiouy][^aeiouy]{1,2})e$/, ''],
  [/y(?![aeiou])|(?<=.)y/g, 'i'],
  [/ee|ea(?!$)/g, 'i'],
  [/oo|ew/g, 'u'],
  [/(?<=[ao])w(?![aeiou])/g, 'u'],
  [/(.)\1+/g, '$1'],
]
const VOWELS = 'aeiou'
const ALIKE = [
  'pb',
  'fvT',
  'bv',
  'td',
  'Ttd',
  'kg',
  'gj',
  'szC',
  'Cj',
  'Ck',
  'Ts',
  'mn',
  'lr',
  'wv',
  'wu',
  'yi',
  'pf',
]
const FAINT = 'hwyrl'
const CLASSES = ['pbfv', 'tdT', 'kgjC', 'sz', 'mn', 'l', 'r']

const SIZE = 128
const codeOf = (sound: string, at: number): number => Math.min(SIZE - 1, sound.charCodeAt(at))
const COST_OF_GAP = Float32Array.from({ length: SIZE }, (_, code) => {
  const letter = String.fromCharCode(code)
  return VOWELS.includes(letter) ? 0.45 : FAINT.includes(letter) ? 0.7 : 0.9
})
const COST_OF_SWAP = new Float32Array(SIZE * SIZE).fill(1)
for (const [group, cost] of [[VOWELS, 0.3] as const, ...ALIKE.map((alike) => [alike, 0.45] as const)]) {
  for (const a of group) for (const b of group) COST_OF_SWAP[codeOf(a, 0) * SIZE + codeOf(b, 0)] = cost
}

export interface Sound {
  /** The letters alone, in lower case and without accents. */
  letters: string
  sounds: string
  /** The class of each consonant, as Soundex has them. */
  skeleton: string
}

export function soundOf(name: string): Sound {
  const words = name.normalize('NFD').replace(/\p{M}/gu, '').toLowerCase().split(/[ -]/)
  const respelt = words.map((word) => RESPELLINGS.reduce((text, [from, to]) => text.replace(from, to), word))
  const sounds = respelt.join('').replace(/(.)\1/g, '$1')
  let skeleton = ''
  for (const sound of sounds) {
    const soundClass = CLASSES.findIndex((members) => members.includes(sound))
    if (soundClass >= 0) skeleton += soundClass
  }
  return { letters: words.join('').replace(/[^\p{L}]/gu, ''), sounds, skeleton }
}

export function costOfSwap(a: string, aAt: number, b: string, bAt: number): number {
  if (a.charCodeAt(aAt) === b.charCodeAt(bAt)) return 0
  return COST_OF_SWAP[codeOf(a, aAt) * SIZE + codeOf(b, bAt)] ?? 1
}

/** From 0 to 1. */
export function soundLikeness(a: string, b: string): number {
  const gap = (sound: string, at: number): number => COST_OF_GAP[codeOf(sound, at)] ?? 1
  const row = [0]
  for (let j = 0; j < b.length; j++) row.push((row[j] ?? 0) + gap(b, j))
  const weightOfB = row[b.length] ?? 0
  for (let i = 0; i < a.length; i++) {
    let diagonal = row[0] ?? 0
    row[0] = diagonal + gap(a, i)
    for (let j = 0; j < b.length; j++) {
      const above = row[j + 1] ?? 0
      row[j + 1] = Math.min(diagonal + costOfSwap(a, i, b, j), above + gap(a, i), (row[j] ?? 0) + gap(b, j))
      diagonal = above
    }
  }
  return Math.max(0, 1 - (row[b.length] ?? 0) / Math.max(row[0] ?? 0, weightOfB, 1))
}
