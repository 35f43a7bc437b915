import { lazy, type ReactNode, Suspense, useEffect } from 'react'
import { isTyping, runCommand } from '../app/commands'
import { onCommandKey } from '../app/key-commands'
import { type Screen, showLibrary, useApp } from '../app/store'
import { useAnswer } from '../app/use-answer'
import { SessionsScreen } from '../library/SessionsScreen'
import { Welcome } from '../library/Welcome'
import { DialogId } from '../widgets/Dialog'
import { Failed, Working } from '../widgets/States'
import { DropTarget } from './DropTarget'
import { ErrorBoundary } from './ErrorBoundary'
import { JobTray } from './JobTray'
import { Sidebar } from './Sidebar'
import { Toasts } from './Toasts'
import css from './shell.module.css'

// Loaded after the library is on screen, which keeps the launch short.
const loadScreens = (): Promise<typeof import('./screens')> => import('./screens')
const OtherScreen = lazy(async () => ({ default: (await loadScreens()).OtherScreen }))

export function App(): ReactNode {
  const app = useApp((state) => state.app)
  const screen = useApp((state) => state.screen)
  const dialogs = useApp((state) => state.dialogs)
  useEditKeys()
  return (
    <div className={css.app}>
      {app?.campaign && <Sidebar />}
      <main>
        <ErrorBoundary key={`${app?.campaign} ${screen.kind}`}>
          <Suspense fallback={<Working />}>
            {app && (app.campaign === null ? <NoCampaign screen={screen} /> : <Campaign screen={screen} />)}
          </Suspense>
        </ErrorBoundary>
        <JobTray />
      </main>
      {dialogs.map(({ id, content }) => (
        <DialogId key={id} value={id}>
          {content}
        </DialogId>
      ))}
      <Toasts />
      <DropTarget />
    </div>
  )
}

function NoCampaign({ screen }: { screen: Screen }): ReactNode {
  return screen.kind === 'settings' ? <OtherScreen screen={screen} /> : <Welcome />
}

function Campaign({ screen }: { screen: Screen }): ReactNode {
  const { value: library, failure } = useAnswer('library.view', undefined)
  useEffect(() => {
    if (!library) return
    showLibrary(library)
    void loadScreens()
  }, [library])
  if (screen.kind !== 'sessions') return <OtherScreen screen={screen} />
  return failure ? <Failed failure={failure} /> : library ? <SessionsScreen library={library} /> : <Working />
}

function useEditKeys(): void {
  useEffect(() => {
    const onKey = (event: KeyboardEvent): void => {
      // Handling a key here stops the menu's accelerator from firing as well. A text box has its own undo.
      onCommandKey(event, {
        find: () => runCommand('find'),
        ...(!isTyping() && { undoEdit: () => runCommand('undo'), redoEdit: () => runCommand('redo') }),
      })
    }
    window.addEventListener('keydown', onKey)
    return () => window.removeEventListener('keydown', onKey)
  }, [])
}
