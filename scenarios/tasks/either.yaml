name: Both machines take the same side of a condition that the model cannot know
attributes: {Count: {Hops: 0}}
effects:
  Hop: {modifiers: [{attribute: Hops, add: 1}]}
abilities:
  Jump: {script: if either() then apply("Hop") cue("Cue.Air") else cue("Cue.Ground") end}
players: {p1: {abilities: [Jump]}}
network: {rtt: 100ms}
script: [{at: 0ms, every: 200ms, times: 20, by: p1, tap: Jump}]
expect:
  - {view: p1, cue: Cue, event: executed, count: 20}
  - {view: p1, cue: Cue.Air, event: executed}
  - {view: p1, cue: Cue.Ground, event: executed}
  - {finding: flicker, count: 0}
