name: A weapon brings its own attribute set, and takes it away again

attributes:
  Body: {Health: 100}
  Crossbow: {Bolts: 5}
effects:
  Bolt: {modifiers: [{attribute: Bolts, add: -1}]}
abilities:
  Equip: {policy: server-only, script: add_set("Crossbow")}
  Loose: {cost: Bolt}
players:
  p1: {sets: [Body], abilities: [Equip, Loose]}
network: {rtt: 100ms}

script:
  - {at: 0ms, by: p1, tap: Loose}
  - {at: 100ms, by: p1, tap: Equip}
  - {at: 400ms, by: p1, tap: Loose}
  - {at: 800ms, by: server, remove_set: Crossbow, from: p1}
  - {at: 1s, by: server, add_set: Crossbow, to: p1}

expect:
  - {view: p1, ability: Loose, event: refused, reason: cost, count: 1}
  - {view: p1, attribute: Bolts, sequence: [0, 5, 4, 0, 5]}
