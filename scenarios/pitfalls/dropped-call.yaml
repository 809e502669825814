name: Six pellets do their damage, and two of their cues are sent

attributes:
  Vitals: {Health: 100}
effects:
  Pellet: {modifiers: [{attribute: Health, add: -4}], cues: [Cue.Thud]}
abilities:
  Scatter: {policy: server-only, script: 'for _ = 1, 6 do apply("Pellet", "crate") end'}
players:
  p1: {abilities: [Scatter]}
  p2: {}
npcs: {crate: {}}
network: {rtt: 100ms}

script:
  - {at: 0ms, by: p1, tap: Scatter}

expect:
  - {view: p2, actor: crate, attribute: Health, is: 76}
  - {view: p2, actor: crate, cue: Cue.Thud, event: executed, count: 2}
  - {finding: dropped-call, count: 4}
