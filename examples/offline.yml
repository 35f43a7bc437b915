# The offline extractor with the campaign's party, glossary and homebrew spells:
#   notarius run examples/session.txt --config examples/offline.yml
version: 1
pipelines:
  dnd-session:
    input: { module: auto }
    chunk: { module: generic }
    references: { party: ./party.yml, glossary: ./glossary.yml }
    artifacts:
      spells:
        extract:
          module: dnd/spells/rules
          references: { spell_catalog: ./campaign-spells.json }
