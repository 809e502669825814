name: A client that binds before its controller has come is never local, unless it binds again

abilities:
  Jump: {}
players:
  lucky: {abilities: [Jump], binds_on: [player-state]}
  hasty: {abilities: [Jump], binds_on: [player-state]}
  careful: {abilities: [Jump], binds_on: [player-state, controller]}
network: {rtt: 200ms}
# The controller is sent first.
faults:
  - {drop: spawn, to: hasty}
  - {drop: spawn, to: careful}

script:
  - {at: 0ms, by: lucky, tap: Jump}
  - {at: 1s, by: lucky, tap: Jump}
  - {at: 1s, by: hasty, tap: Jump}
  - {at: 1s, by: careful, tap: Jump}

expect:
  - {view: lucky, ability: Jump, sequence: [refused, activated, ended]}
  - {view: hasty, ability: Jump, sequence: [refused]}
  - {view: hasty, ability: Jump, event: refused, reason: not-local}
  - {view: careful, ability: Jump, sequence: [activated, ended]}
  - {finding: never-local, count: 1}
