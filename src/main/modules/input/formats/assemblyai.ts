import { NotariusError } from '../../../../shared/contracts/errors'
import { isObject, listAt, textAt } from '../../../encoding/loose-json'
import { type Format, untimed } from '../format'
import { fromMilliseconds, joinWords, mergeChannels, segment } from '../parts/segments'
import { channelOf } from '../parts/speech-lists'

export const assemblyAi: Format = {
  key: 'assemblyai',
  label: 'AssemblyAI JSON',
  recognises: ({ json }) =>
    isObject(json) &&
    ('audio_url' in json || 'audio_duration' in json) &&
    ['utterances', 'words', 'status', 'sentences', 'paragraphs'].some((key) => key in json),
  read({ json, name }) {
    const status = textAt(json, 'status')
    if (['queued', 'processing', 'error'].includes(status)) {
      throw new NotariusError(
        'empty_transcript',
        `${name} holds no speech: AssemblyAI gives its status as "${status}". Fetch it again once it is completed.`,
      )
    }
    for (const key of ['utterances', 'sentences', 'paragraphs', 'words']) {
      const turns = listAt(json, key).map((entry) => fromMilliseconds(segment(entry, 'text')))
      const channels = listAt(json, key).map(channelOf)
      if (turns.length > 0) return mergeChannels(turns, channels, key === 'words' ? joinWords : undefined)
    }
    return [untimed(null, textAt(json, 'text'))]
  },
}
