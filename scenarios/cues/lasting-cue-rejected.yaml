name: A rejection ends a predicted lasting cue, and brings back one that it removed
abilities:
  Beam: {script: add_cue("Cue.Beam") await(delay(1))}
  Light: {script: 'add_cue("Cue.Torch", {remove_on_end = false})'}
  Douse: {script: remove_cue("Cue.Torch")}
players: {p1: {abilities: [Beam, Light, Douse]}, p2: {}}
network: {rtt: 200ms}

script:
  - {at: 0ms, by: server, reject: next, for: p1}
  - {at: 0ms, by: p1, tap: Beam}
  - {at: 1s, by: server, reject: next, for: p1}
  - {at: 1s, by: p1, tap: Light}
  - {at: 2s, by: p1, tap: Light}
  - {at: 3s, by: server, reject: next, for: p1}
  - {at: 3s, by: p1, tap: Douse}
  - {at: 4s, by: p1, tap: Douse}

expect:
  - {view: p1, cue: Cue.Beam, sequence: [added, removed]}
  - {view: p1, cue: Cue.Beam, event: removed, between: [200ms, 250ms]}
  - {view: p2, actor: p1, cue: Cue.Beam, sequence: []}
  - {view: p1, cue: Cue.Torch, sequence: [added, removed, added, removed, added, removed]}
  - {view: p1, cue: Cue.Torch, event: removed, between: [4s, 4050ms]}
  - {view: p2, actor: p1, cue: Cue.Torch, sequence: [added, removed]}
