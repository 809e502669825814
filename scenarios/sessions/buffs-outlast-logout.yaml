name: After a second offline, each buff is back with what remains of it

effects:
  Rested: {duration: 2s, after_logout: paused, stacking: {limit: 5}, cues: [Cue.Rested]}
  Festival: {duration: 2s, after_logout: running}
  Snack: {duration: 1s, after_logout: running}
  Adrenaline: {duration: 10s}
players: {p1: {}, p2: {}}
network: {rtt: 200ms}
duration: 4s

script:
  - {at: 0ms, by: server, apply: Rested, to: p1}
  - {at: 0ms, by: server, apply: Rested, to: p1}
  - {at: 0ms, by: server, apply: Festival, to: p1}
  - {at: 0ms, by: server, apply: Snack, to: p1}
  - {at: 0ms, by: server, apply: Adrenaline, to: p1}
  - {at: 400ms, by: p1, go: offline}
  - {at: 1.4s, by: p1, go: online}

expect:
  - {view: p1, effect: Rested, sequence: [0, 2, 0, 2, 0]}
  - {view: server, actor: p1, effect: Rested, at: 2.99s, is: 2}
  - {view: server, actor: p1, effect: Rested, at: 3s, is: 0}
  - {view: server, actor: p1, effect: Festival, at: 1.99s, is: 1}
  - {view: server, actor: p1, effect: Festival, at: 2s, is: 0}
  - {view: p1, effect: Snack, sequence: [0, 1, 0]}
  - {view: p1, effect: Adrenaline, sequence: [0, 1, 0]}
  - {view: p2, actor: p1, cue: Cue.Rested, sequence: [added, removed, added, removed]}
