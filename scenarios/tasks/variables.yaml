name: Variables last between activations, on each machine apart
# The server never runs the rejected third swing, so its count falls behind.
properties: {Swings: {replicate: none}, Jabs: {replicate: none}}
abilities:
  Swing:
    can_activate: (vars.count or 0) < 4
    script: vars.count = (vars.count or 0) + 1 set_property("Swings", vars.count)
  Jab:
    instancing: per-execution
    script: vars.count = (vars.count or 0) + 1 set_property("Jabs", vars.count)
players: {p1: {abilities: [Swing, Jab]}}
network: {rtt: 100ms}
script:
  - {at: 0ms, every: 300ms, times: 5, by: p1, tap: Swing}
  - {at: 500ms, by: server, reject: next, for: p1}
  - {at: 1500ms, every: 100ms, times: 2, by: p1, tap: Jab}
  - {at: 2s, by: server, revoke: Swing, from: p1}
  - {at: 2200ms, by: server, grant: Swing, to: p1}
  - {at: 2500ms, by: p1, tap: Swing}
expect:
  - {view: p1, property: Swings, sequence: [0, 1, 2, 3, 4, 1]}
  - {view: server, property: Swings, sequence: [0, 1, 2, 3, 1]}
  - {view: p1, ability: Swing, event: refused, count: 1}
  - {view: p1, property: Jabs, is: 1}
