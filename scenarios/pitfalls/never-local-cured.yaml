name: A client that binds again when its controller comes is local

abilities:
  Jump: {}
players:
  p1: {abilities: [Jump], binds_on: [player-state, controller]}
network: {rtt: 200ms}
faults:
  - {drop: spawn, to: p1} # The controller, which is sent first.

script:
  - {at: 1s, by: p1, tap: Jump}

expect:
  - {view: p1, ability: Jump, sequence: [activated, ended]}
