import { spawn } from 'node:child_process'
import { once } from 'node:events'

export interface Result {
  work: string
  measured: string
  baseline: string
  target: string
  met: boolean
}

export function median(values: readonly number[]): number {
  return values.toSorted((a, b) => a - b)[Math.floor(values.length / 2)] ?? NaN
}

export function duration(ms: number): string {
  return ms >= 1000 ? `${(ms / 1000).toFixed(2)} s` : `${ms.toFixed(ms < 10 ? 1 : 0)} ms`
}

export function ratio(
  work: string,
  ms: number,
  baseline: [what: string, ms: number],
  most: number | null,
): Result {
  const times = ms / baseline[1]
  return {
    work,
    measured: `${duration(ms)}, ${times.toFixed(2)}×`,
    baseline: `${baseline[0]}: ${duration(baseline[1])}`,
    target: most === null ? 'none' : `${most}×`,
    met: times <= (most ?? Infinity),
  }
}

export interface Finished {
  startedAt: number
  ms: number
  output: string
}

/** These slow every start of Node, the floor's most of all, which would flatter the ratio. */
function clean({ NODE_EXTRA_CA_CERTS, NODE_OPTIONS, ...env }: NodeJS.ProcessEnv): NodeJS.ProcessEnv {
  return env
}

export async function finish(
  program: string,
  args: string[],
  env: NodeJS.ProcessEnv = {},
): Promise<Finished> {
  const [startedAt, start] = [Date.now(), performance.now()]
  const child = spawn(program, args, {
    env: clean({ ...process.env, ...env }),
    stdio: ['ignore', 'pipe', 'pipe'],
  })
  let output = ''
  for (const stream of [child.stdout, child.stderr])
    stream.on('data', (text) => (output = (output + text).slice(-4000)))
  const [status] = await once(child, 'close')
  if (status !== 0) throw new Error(`${program} ${args.slice(0, 4).join(' ')} failed:\n${output}`)
  return { startedAt, ms: performance.now() - start, output }
}

/** Each one's median. They take turns, so that a busy moment slows all alike, and the first round only warms the disk cache. */
export async function inTurns<T extends (() => Promise<number>)[]>(
  rounds: number,
  ...contenders: T
): Promise<{ [K in keyof T]: number }> {
  const times = contenders.map((): number[] => [])
  for (let round = 0; round <= rounds; round++) {
    for (const [i, contender] of contenders.entries()) times[i]?.push(await contender())
  }
  return times.map((own) => median(own.slice(1))) as { [K in keyof T]: number }
}
