// The baseline for the launch: Electron with one window and nothing in it.
import('electron').then(async ({ app, BrowserWindow }) => {
  app.setPath('userData', process.env.NOTARIUS_USER_DATA_DIR)
  await app.whenReady()
  await new BrowserWindow({ width: 1280, height: 820 }).loadURL('data:text/html,<p class="ready">Empty</p>')
})
