# The campaign's own names. Try:
#   notarius glossary check --glossary examples/glossary.yml --text "We sail for Arrow Mere."
version: 1
terms:
  # Places
  - surface: Orrowmere
    definition: A harbour town on the mudflats, half of it under water.
    avoid: [Arrow Mere, Arrowmere] # what the recorder makes of it

  # Two active senses make a term ambiguous. Mark one `critical: true` to see that above the results.
  - surface: the Bell
    definition: Goody Tarn's inn, where the party lodges.
  - surface: the Bell
    definition: Short for the Drowned Bell.
    confidence: 0.8

  # People
  - surface: Maelisande
    definition: A half-elf sorcerer who means to give Orrowmere to the sea.
  - surface: Goody Tarn
    definition: The landlady of the Bell.
  - surface: Tidewarden
    definition: One of the guild that keeps the pumps and sluices, now in Maelisande's pay.
  - surface: Heron Court
    definition: Whoever seals their letters with a heron.
    confidence: 0.5

  # Things
  - surface: Drowned Bell
    definition: A bell raised from a sunken church. Rung at high tide, it calls the sea.

  # Only active senses are checked. A draft or a deprecated one stays here as a note.
  - surface: Second Bell
    definition: The burnt letter speaks of three.
    status: draft
