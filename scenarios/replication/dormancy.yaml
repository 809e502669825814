name: A dormant actor sends nothing until an effect or a call flushes it

attributes:
  Vitals: {Health: 100}
properties: {Open: 0}
effects:
  Dent: {modifiers: [{attribute: Health, add: -10}]}
players: {p1: {}}
npcs:
  door: {dormant: true}
  chest: {dormant: true}
  gate: {dormant: true}
network: {rtt: 100ms}

script:
  - {at: 0ms, by: server, set_property: Open, value: 1, for: door}
  - {at: 0ms, by: server, set_property: Open, value: 1, for: chest}
  - {at: 0ms, by: server, set_property: Open, value: 1, for: gate}
  - {at: 1s, by: server, apply: Dent, to: door}
  - {at: 1s, by: server, flush: chest}

expect:
  - {view: p1, actor: door, property: Open, at: 1s, is: 0}
  - {view: p1, actor: door, property: Open, at: 1.05s, is: 1}
  - {view: p1, actor: chest, property: Open, at: 1.05s, is: 1}
  - {view: p1, actor: gate, property: Open, is: 0}
  - {finding: unflushed, count: 1}
  - {finding: unflushed, actor: gate}
  - {finding: diverged, count: 0}
