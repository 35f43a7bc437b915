# The least that runs. No overlay is bound, so only the SRD's spells are found.
version: 1
pipelines:
  dnd-session:
    input: { module: auto }
    chunk: { module: generic }
    artifacts:
      spells:
        extract: { module: dnd/spells/rules }
