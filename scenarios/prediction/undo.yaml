name: Undo takes back effects, tags, lasting cues and the montage, but not a one-shot cue
include: [../kits/ward.yaml]

players:
  mage: {abilities: [Ward]}
  onlooker: {}
network: {rtt: 300ms}

script:
  - {at: 200ms, by: server, apply: Silence, to: mage}
  - {at: 300ms, by: mage, tap: Ward}

expect:
  - {view: mage, ability: Ward, sequence: [activated, rejected, cancelled]}
  - {view: mage, attribute: Focus, sequence: [80, 55, 80]}
  - {view: mage, attribute: Armour, sequence: [20, 50, 20]}
  - {view: mage, effect: Warded, sequence: [0, 1, 0]}
  - {view: mage, tag: Cooldown, sequence: [false, true, false]}
  - {view: mage, cue: Cue.Shimmer, sequence: [added, removed]}
  - {view: mage, cue: Cue.Chime, sequence: [executed]}
  - {view: mage, montage: Gesture, sequence: [started, interrupted]}
  - {view: server, actor: mage, ability: Ward, sequence: [refused]}
  - {view: onlooker, actor: mage, attribute: Armour, sequence: [20]}
  - {view: onlooker, actor: mage, cue: Cue.Chime, sequence: []}
  - {view: onlooker, actor: mage, montage: Gesture, sequence: []}
