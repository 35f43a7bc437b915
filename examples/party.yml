# Who plays whom. `speakers` are the labels in the transcript.
version: 1
game_masters: [Noor]
characters:
  - { name: Brannock Hale, speakers: [Theo], aliases: [Brannock], classes: [paladin] }
  - { name: Wren Ashdown, speakers: [Priya], aliases: [Wren], classes: [wizard] }
  - { name: Sister Odile, speakers: [Inés], aliases: [Odile], classes: [cleric] }
  - { name: Fitch, speakers: [Callum], classes: [bard] }
creatures:
  - { name: Maelisande }
