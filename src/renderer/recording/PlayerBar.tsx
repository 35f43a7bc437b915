import type { ReactNode } from 'react'
import { useStore } from 'zustand'
import { toast } from '../app/store'
import { CommandButton } from '../widgets/CommandButton'
import type { Player } from './player'
import css from './recording.module.css'

export function PlayerBar({ player }: { player: Player }): ReactNode {
  const playing = useStore(player.store, (state) => state.playing)
  if (!playing) return null
  return (
    <div className={css.player}>
      <audio
        controls
        autoPlay
        controlsList="nodownload"
        aria-label={playing.name}
        src={`${playing.url}#t=${playing.from}`}
        onTimeUpdate={({ currentTarget }) => player.reached(currentTarget.currentTime)}
        onError={() => {
          player.stop()
          toast(`${playing.name} can't be played. Convert it to MP3, M4A, FLAC or Ogg.`, 'failure')
        }}
      />
      <CommandButton command="play" onClick={() => player.stop()}>
        Stop
      </CommandButton>
    </div>
  )
}
