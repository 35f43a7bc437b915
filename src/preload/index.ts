import { contextBridge, ipcRenderer, webUtils } from 'electron'
import type { AppEvent, Bridge } from '../shared/ipc'
import { channels } from '../shared/ipc/channels'

const bridge: Bridge = {
  request: (name, input) => ipcRenderer.invoke(channels.request, name, input),
  grant: (files) =>
    ipcRenderer.invoke(
      channels.grant,
      files.map((file) => webUtils.getPathForFile(file)).filter((path) => path !== ''),
    ),
  listen(listener) {
    ipcRenderer.on(channels.event, (_sender, event: AppEvent) => listener(event))
  },
}

contextBridge.exposeInMainWorld('notarius', bridge)
