import { readFile } from 'node:fs/promises'
import { extname, join } from 'node:path'
import { app, protocol, session } from 'electron'
import { PREVIEW_PATH, servePreview } from './page-preview'
import { RECORDINGS_PATH, serveRecording } from './recording-stream'

const SCHEME = 'notarius'
const ORIGIN = `${SCHEME}://app`

const POLICY =
  "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; font-src 'self'; media-src 'self'; frame-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"

const mediaTypes: Record<string, string> = {
  '.html': 'text/html; charset=utf-8',
  '.js': 'text/javascript',
  '.css': 'text/css',
  '.woff2': 'font/woff2',
  '.svg': 'image/svg+xml',
}

/** electron-vite's own server, while developing. */
const developmentUrl = app.isPackaged ? undefined : process.env.ELECTRON_RENDERER_URL

export const pageUrl = developmentUrl ?? `${ORIGIN}/index.html`

export function isOwnUrl(url: string): boolean {
  return url.replace(/^ws/, 'http').startsWith(`${developmentUrl ?? ORIGIN}/`)
}

/** Before the app is ready. A scheme of its own keeps the page away from `file:`. */
export function declareScheme(): void {
  protocol.registerSchemesAsPrivileged([
    { scheme: SCHEME, privileges: { standard: true, secure: true, codeCache: true, stream: true } },
  ])
}

export function servePage(folder: string): void {
  protocol.handle(SCHEME, async ({ url, headers }) => {
    const { pathname } = new URL(url)
    if (pathname.startsWith(RECORDINGS_PATH)) return serveRecording(pathname, headers.get('range'))
    if (pathname.startsWith(PREVIEW_PATH)) return servePreview(pathname)
    const type = mediaTypes[extname(pathname)]
    const isBundled = type !== undefined && /^(\/[\w-][\w.-]*)+$/.test(pathname)
    const body = isBundled ? await readFile(join(folder, pathname)).catch(() => null) : null
    return body && type
      ? new Response(body, { headers: { 'Content-Type': type, 'Content-Security-Policy': POLICY } })
      : new Response(null, { status: 404 })
  })
}

/** The page gets no permission, no network, no other window and no way to leave. */
export function lockDown(): void {
  const { defaultSession } = session
  defaultSession.setPermissionRequestHandler((_contents, _permission, answer) => answer(false))
  defaultSession.setPermissionCheckHandler(() => false)
  // The spell checker would download its dictionaries.
  defaultSession.setSpellCheckerLanguages([])
  defaultSession.setSpellCheckerEnabled(false)
  defaultSession.webRequest.onBeforeRequest(({ url }, answer) =>
    answer({ cancel: !isOwnUrl(url) && !url.startsWith('devtools:') }),
  )
  defaultSession.on('will-download', (event) => event.preventDefault())
  app.on('web-contents-created', (_event, contents) => {
    contents.on('will-frame-navigate', (event) => {
      if (event.isMainFrame || !event.url.startsWith(ORIGIN + PREVIEW_PATH)) event.preventDefault()
    })
    contents.on('will-attach-webview', (event) => event.preventDefault())
    contents.setWindowOpenHandler(() => ({ action: 'deny' }))
  })
}
