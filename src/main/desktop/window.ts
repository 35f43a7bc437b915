import { join } from 'node:path'
import { BrowserWindow, dialog, nativeTheme, screen } from 'electron'
import { type AppEvent, appEventSchema } from '../../shared/ipc'
import { channels } from '../../shared/ipc/channels'
import { pageUrl } from './page'
import { prefer, preferences } from './preferences'

let current: BrowserWindow | null = null
const notices: string[] = []

/** A page that dies again this soon isn't loaded a third time. */
const CRASH_LOOP_MS = 3000

export function mainWindow(): BrowserWindow {
  return (current ??= createWindow())
}

export function bringToFront(): void {
  if (mainWindow().isMinimized()) mainWindow().restore()
  mainWindow().focus()
}

export function send(event: AppEvent): void {
  current?.webContents.send(channels.event, appEventSchema.parse(event))
}

/** Kept until the page asks, since it may not be there yet. */
export function notify(message: string): void {
  notices.push(message)
  send({ kind: 'state' })
}

export function takeNotices(): string[] {
  return notices.splice(0)
}

function createWindow(): BrowserWindow {
  const saved = preferences().window
  const window = new BrowserWindow({
    width: saved?.width ?? 1280,
    height: saved?.height ?? 820,
    minWidth: 900,
    minHeight: 600,
    ...(saved && isOnScreen(saved) && { x: saved.x, y: saved.y }),
    title: 'Notarius',
    backgroundColor: nativeTheme.shouldUseDarkColors ? '#1b1917' : '#faf7f2',
    webPreferences: {
      preload: join(import.meta.dirname, '../preload/index.cjs'),
      sandbox: true,
      contextIsolation: true,
      nodeIntegration: false,
      spellcheck: false,
    },
  })
  if (saved?.maximized) window.maximize()
  window.on('close', () =>
    prefer({ window: { ...window.getNormalBounds(), maximized: window.isMaximized() } }),
  )
  window.on('closed', () => (current = null))

  let crashedAt = 0
  window.webContents.on('render-process-gone', (_event, { reason }) => {
    if (reason === 'clean-exit') return
    const message = `The window stopped unexpectedly (${reason}). Every decision that you saw take effect is saved.`
    if (Date.now() - crashedAt < CRASH_LOOP_MS) return dialog.showErrorBox('Notarius', message)
    crashedAt = Date.now()
    notices.push(message)
    // Reloading from inside this event takes the whole app down.
    setImmediate(() => window.webContents.reload())
  })
  void window.loadURL(pageUrl)
  return window
}

/** The monitor that it was on may be gone. */
function isOnScreen({ x, y, width }: { x: number; y: number; width: number }): boolean {
  const middle = x + width / 2
  return screen
    .getAllDisplays()
    .some(
      ({ workArea: area }) =>
        middle >= area.x && middle < area.x + area.width && y >= area.y && y < area.y + area.height,
    )
}
