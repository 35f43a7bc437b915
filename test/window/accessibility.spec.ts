import { expect } from './app'
import { test } from './model'
import { tour } from './tour'

for (const theme of ['light', 'dark'] as const) {
  test(`no screen has a serious accessibility fault in the ${theme} theme`, async ({ app, server }) => {
    await app.setTheme(theme)
    await app.resize(1024, 700)
    await tour(app, server, async (screen) => {
      expect.soft(await app.seriousAccessibilityFaults(), screen).toEqual([])
    })
  })
}
