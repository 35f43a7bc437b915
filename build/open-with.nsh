; Lists Notarius under "Open with" for transcripts, and leaves each type's default program alone.

!macro eachTranscriptType action
  !insertmacro ${action} ".srt"
  !insertmacro ${action} ".vtt"
  !insertmacro ${action} ".txt"
  !insertmacro ${action} ".json"
!macroend

!macro offerFor extension
  WriteRegStr SHELL_CONTEXT "Software\Classes\${extension}\OpenWithProgids" "Notarius.Transcript" ""
!macroend

!macro withdrawFrom extension
  DeleteRegValue SHELL_CONTEXT "Software\Classes\${extension}\OpenWithProgids" "Notarius.Transcript"
!macroend

!macro customInstall
  WriteRegStr SHELL_CONTEXT "Software\Classes\Notarius.Transcript" "" "Transcript"
  WriteRegStr SHELL_CONTEXT "Software\Classes\Notarius.Transcript\shell\open\command" "" '"$INSTDIR\${APP_EXECUTABLE_FILENAME}" "%1"'
  !insertmacro eachTranscriptType offerFor
!macroend

!macro customUnInstall
  DeleteRegKey SHELL_CONTEXT "Software\Classes\Notarius.Transcript"
  !insertmacro eachTranscriptType withdrawFrom
!macroend
