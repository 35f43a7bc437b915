import { existsSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'

export interface Corpus {
  description: string
  scratch: string
  episodes: string[]
  /** The episode of median size. */
  typical: string
  floor: string
}

const GENERATED_EPISODES = 78
const EPISODE_BYTES = 190_000

/** The `.txt` files of a folder or of its `episodes` folder, or else text made from the example. */
export function openCorpus(folder: string | undefined, scratch: string): Corpus {
  const episodes = folder === undefined ? generate(scratch) : listed(folder)
  if (episodes.length === 0) throw new Error(`${folder} holds no .txt transcript.`)
  const bySize = episodes.toSorted((a, b) => statSync(a).size - statSync(b).size)
  const typical = bySize[Math.floor(bySize.length / 2)] ?? ''
  const ownFloor = folder === undefined ? '' : join(folder, 'floor.cjs')
  return {
    description: `${episodes.length} ${folder === undefined ? 'generated ' : ''}transcripts, the median ${Math.round(statSync(typical).size / 1000)} kB`,
    scratch,
    episodes,
    typical,
    floor: existsSync(ownFloor) ? ownFloor : join(import.meta.dirname, 'floor.cjs'),
  }
}

function listed(folder: string): string[] {
  const holder = existsSync(join(folder, 'episodes')) ? join(folder, 'episodes') : folder
  return readdirSync(holder)
    .filter((name) => name.endsWith('.txt'))
    .map((name) => join(holder, name))
}

function seededRandom(): (below: number) => number {
  let state = 1
  return (below) => (state = (state * 48_271) % 2_147_483_647) % below
}

/** Stretches of the example in random order, mostly with its talk of casting left out, as at a real table. */
function generate(scratch: string): string[] {
  const example = readFileSync(join(import.meta.dirname, '../../examples/session.txt'), 'utf8')
  const lines = example
    .trim()
    .split('\n')
    .map((line) => line.replace(/^\[[^\]]*\] /, ''))
  const random = seededRandom()
  return Array.from({ length: GENERATED_EPISODES }, (_, i) => {
    let text = ''
    while (text.length < EPISODE_BYTES) {
      const stretch = lines.slice(random(lines.length - 8)).slice(0, 8)
      text += `${stretch.filter((line) => !/\bcast/.test(line) || random(5) === 0).join('\n')}\n`
    }
    const path = join(scratch, `session ${i + 1}.txt`)
    writeFileSync(path, text)
    return path
  })
}

/** The episodes in one file, repeated or cut to this size if one is given. */
export function joined({ episodes, scratch }: Corpus, bytes?: number): string {
  const all = episodes.map((path) => readFileSync(path, 'utf8')).join('')
  const path = join(scratch, `joined-${bytes ?? 'all'}.txt`)
  writeFileSync(path, bytes === undefined ? all : all.repeat(Math.ceil(bytes / all.length)).slice(0, bytes))
  return path
}

/** Made-up names, a fifth of them phrases, and every other one with a misheard spelling. */
export function glossaryOf(terms: number): string {
  const random = seededRandom()
  const syllables =
    'ar bel cor dun eth fal gor hil ist jor kel lum mor nes oth pel quor ril sar thu ul vel wyn zan'.split(
      ' ',
    )
  const word = (): string =>
    [0, 1, 2]
      .map(() => syllables[random(syllables.length)])
      .join('')
      .replace(/^./, (letter) => letter.toUpperCase())
  const entries = Array.from({ length: terms }, (_, i) => {
    const avoid = i % 2 === 0 ? `    avoid: [${word()}e]\n` : ''
    return `  - surface: ${word()}${i % 5 === 0 ? ` ${word()}` : ''}\n    definition: A place or person of the campaign, number ${i}.\n${avoid}`
  })
  return `terms:\n${entries.join('')}`
}
