/**
 * What has been worked out from a campaign's files. A value stands while its inputs are the very same, such as
 * a file's stamp or another cached value. Over its capacity, the one that was used longest ago goes.
 */
export class Cache {
  private readonly kept = new Map<string, { inputs: readonly unknown[]; value: Promise<unknown> }>()

  constructor(private readonly capacity: number = Infinity) {}

  get<T>(key: string, inputs: readonly unknown[], make: () => T | Promise<T>): Promise<T> {
    const known = this.kept.get(key)
    const stands =
      known?.inputs.length === inputs.length && known.inputs.every((input, i) => input === inputs[i])
    const entry = stands ? known : { inputs, value: Promise.resolve().then(make) }
    // A failure may pass without any input changing, as when a drive comes back.
    if (!stands) entry.value.catch(() => this.kept.get(key) === entry && this.kept.delete(key))
    this.kept.delete(key)
    this.kept.set(key, entry)
    for (const oldest of this.kept.keys()) {
      if (this.kept.size <= this.capacity) break
      this.kept.delete(oldest)
    }
    return entry.value as Promise<T>
  }

  forget(key: string): void {
    this.kept.delete(key)
  }
}
