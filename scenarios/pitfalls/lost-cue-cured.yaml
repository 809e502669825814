name: A cue that both machines play reaches everybody once
abilities:
  Cheer:
    script: cue("Cue.Fanfare")
players:
  p1: {abilities: [Cheer]}
  p2: {}
network: {rtt: 100ms}
script:
  - {at: 100ms, by: p1, tap: Cheer}

expect:
  - {finding: lost-cue, count: 0}
  - {view: p1, cue: Cue.Fanfare, sequence: [executed]}
