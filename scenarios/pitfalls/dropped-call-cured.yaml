name: Six pellets that are merged into one effect send their cue

attributes:
  Vitals: {Health: 100}
effects:
  Pellets:
    modifiers: [{attribute: Health, add: {set_by_caller: Data.Pellets, coefficient: -4}}]
    cues: [Cue.Thud]
abilities:
  Scatter:
    policy: server-only
    script: 'apply("Pellets", "crate", {set_by_caller = {["Data.Pellets"] = 6}})'
players:
  p1: {abilities: [Scatter]}
  p2: {}
npcs: {crate: {}}
network: {rtt: 100ms}

script:
  - {at: 0ms, by: p1, tap: Scatter}

expect:
  - {view: p2, actor: crate, attribute: Health, is: 76}
  - {view: p2, actor: crate, cue: Cue.Thud, event: executed, count: 1}
