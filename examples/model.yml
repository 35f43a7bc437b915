# The model extractor, against an OpenAI-compatible server on this computer.
# Set `base_url` and `model` to yours, then:
#   notarius run examples/session.txt --config examples/model.yml
version: 1
llm_profiles:
  local:
    base_url: http://127.0.0.1:8080/v1
    model: qwen3
    # api_key_env: MY_KEY   # the name of a variable, for a server that wants a key
    concurrency: 4
# With --resume, a run that was stopped goes on from the work that is kept here.
workspace:
  directory: ./.notarius/workspace
  resume: { enabled: true }
  chunk_cache: { mode: auto }
pipelines:
  dnd-session:
    input: { module: auto }
    chunk: { module: generic }
    references: { party: ./party.yml, glossary: ./glossary.yml }
    artifacts:
      spells:
        extract:
          module: dnd/spells
          llm_profile: local
          retries: 2
          references: { spell_catalog: ./campaign-spells.json }
