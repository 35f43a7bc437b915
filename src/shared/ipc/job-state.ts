import type { Job } from '../jobs'

/** Apart from the job's schema, so that the page doesn't load zod to launch. */
export function isActive({ state }: Job): boolean {
  return state === 'queued' || state === 'running'
}
