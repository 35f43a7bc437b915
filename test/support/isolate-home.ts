import { beforeEach } from 'vitest'
import { temporaryFolder } from './folders'

// No test may read or fill the real user's chunk-plan cache.
beforeEach(() => {
  process.env.XDG_CACHE_HOME = temporaryFolder()
  delete process.env.NOTARIUS_CHUNK_CACHE_MODE
  delete process.env.NOTARIUS_CHUNK_CACHE_DIR
})
