name: A client that binds before its controller has come is never local

abilities:
  Jump: {}
players:
  p1: {abilities: [Jump], binds_on: [player-state]}
network: {rtt: 200ms}
faults:
  - {drop: spawn, to: p1} # The controller, which is sent first.

script:
  - {at: 1s, by: p1, tap: Jump}

expect:
  - {view: p1, ability: Jump, sequence: [refused]}
  - {view: p1, ability: Jump, event: refused, reason: not-local}
  - {finding: never-local}
