name: Redo hands over to the server's copies, and nothing plays twice
include: [../kits/ward.yaml]

players:
  mage: {abilities: [Ward]}
  onlooker: {}
network: {rtt: 300ms}
duration: 3s

script:
  - {at: 300ms, by: mage, tap: Ward}

expect:
  - {view: mage, attribute: Focus, at: 300ms, is: 55}
  - {view: server, actor: mage, attribute: Focus, at: 400ms, is: 80}
  - {view: mage, attribute: Focus, sequence: [80, 55]}
  - {view: mage, attribute: Armour, sequence: [20, 50, 20]}
  # Inside the frame of the hand-over both copies count, which only a listener can tell.
  - {view: mage, attribute: Focus, notified: [55, 30, 55]}
  - {view: mage, attribute: Armour, notified: [50, 80, 50, 20]}
  - {view: mage, effect: Warded, notified: [1, 0]}
  - {view: mage, cue: Cue.Shimmer, sequence: [added, removed]}
  - {view: mage, cue: Cue.Chime, sequence: [executed]}
  - {view: mage, montage: Gesture, sequence: [started, completed]}
  - {view: onlooker, actor: mage, attribute: Armour, sequence: [20, 50, 20]}
  - {view: onlooker, actor: mage, tag: Status.Warded, sequence: [false, true, false]}
  - {view: onlooker, actor: mage, cue: Cue.Shimmer, sequence: [added, removed]}
  - {view: onlooker, actor: mage, cue: Cue.Chime, sequence: [executed]}
  - {view: onlooker, actor: mage, montage: Gesture, sequence: [started, completed]}
