name: Whether a client is local depends on where it binds, and on what has arrived by then

abilities:
  Jump: {}
players:
  usual: {abilities: [Jump], binds_on: [player-state]}
  no_controller: {abilities: [Jump], binds_on: [player-state], spawn_order: &late [pawn, player-state, controller]}
  no_system: {abilities: [Jump], binds_on: [controller], spawn_order: [controller, pawn, player-state]}
  on_pawn: {abilities: [Jump], binds_on: [controller], ability_system: avatar, spawn_order: *late}
network: {rtt: 200ms}

script:
  - {at: 0ms, by: usual, tap: Jump, every: 1s, times: 2}
  - {at: 1s, by: no_controller, tap: Jump}
  - {at: 1s, by: no_system, tap: Jump}
  - {at: 1s, by: on_pawn, tap: Jump}

expect:
  - {view: usual, ability: Jump, sequence: [refused, activated, ended]}
  - {view: no_controller, ability: Jump, sequence: [refused]}
  - {view: no_system, ability: Jump, sequence: [refused]}
  - {view: on_pawn, ability: Jump, sequence: [activated, ended]}
  - {finding: never-local, count: 2}
