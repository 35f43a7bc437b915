// Loaded before an Electron app. It prints the time at which an element has been painted, and ends the app.
// eslint-disable-next-line @typescript-eslint/no-require-imports -- Electron's -r takes only CommonJS.
const { app } = require('electron')

const painted = `new Promise((resolve) => {
  const look = () => document.querySelector(${JSON.stringify(process.env.BENCH_SELECTOR)})
    ? requestAnimationFrame(() => setTimeout(() => resolve(Date.now())))
    : requestAnimationFrame(look)
  look()
})`

app.on('browser-window-created', (_event, { webContents }) => {
  webContents.once('dom-ready', async () => {
    console.log(`painted ${await webContents.executeJavaScript(painted)}`)
    app.quit()
  })
})
