import { randomUUID } from 'node:crypto'

export const PREVIEW_PATH = '/preview/'

const POLICY = "default-src 'none'; style-src 'unsafe-inline'; sandbox"

let latest: { path: string; html: string } | null = null

/** Gives the address at which the window can show the players' page before it is saved. */
export function offerPreview(html: string): string {
  latest = { path: `${PREVIEW_PATH}${randomUUID()}`, html }
  return latest.path
}

export function servePreview(pathname: string): Response {
  if (pathname !== latest?.path) return new Response(null, { status: 404 })
  return new Response(latest.html, {
    headers: { 'Content-Type': 'text/html; charset=utf-8', 'Content-Security-Policy': POLICY },
  })
}
