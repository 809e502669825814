name: A removal overtakes a cue that is still loading, unless it is held back

cues:
  Cue.Unguarded: {load_time: 100ms}
  Cue.Guarded: {load_time: 100ms, hold_removal: true}
effects:
  Flicker: {duration: 60ms, cues: [Cue.Unguarded, Cue.Guarded]}
players: {p1: {}}
network: {rtt: 100ms}

script:
  - {at: 0s, by: server, apply: Flicker, to: p1, every: 1s, times: 2}

expect:
  - {finding: stuck-cue, count: 1}
  # The first loop is never stopped. By the second use the cue is loaded.
  - {view: p1, cue: Cue.Unguarded, sequence: [removed, added, added, removed]}
  - {view: p1, cue: Cue.Guarded, sequence: [added, removed, added, removed]}
