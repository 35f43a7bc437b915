import type { FilesServices } from './files-worker'
import spawnFilesWorker from './files-worker?nodeWorker'
import type { RunsServices } from './runs-worker'
import spawnRunsWorker from './runs-worker?nodeWorker'
import { WorkerClient } from './worker-client'

export const filesWorker = new WorkerClient<FilesServices>(() => spawnFilesWorker({ name: 'files' }))
export const runsWorker = new WorkerClient<RunsServices>(() => spawnRunsWorker({ name: 'runs' }))
