name: Root motion follows an actor, and the server can push a player around
abilities:
  Charge:
    script: await(move_to("boar", 0.5, {stop_short = 100}))
  Knockback:
    policy: server-only
    script: await(move_to({0, 0}, 0.3))
players:
  p1: {abilities: [Charge, Knockback]}
npcs:
  boar: {position: [1000, 0]}
network: {rtt: 100ms}

script:
  - {at: 0ms, by: p1, tap: Charge}
  - {at: 1s, by: server, activate: Knockback, for: p1}
  - {at: 2s, by: server, teleport: [-500, 0], for: p1}

expect:
  - {view: p1, position: x, at: 250ms, is: 450, within: 0.1}
  - {view: server, actor: p1, position: x, at: 900ms, is: 900, within: 0.1}
  - {view: p1, correction: total, at: 1s, is: 0}
  # The client knew nothing of the knockback, so all of it is correction. A teleport is none.
  - {view: p1, correction: total, is: 900, within: 0.1}
  - {view: p1, position: x, is: -500}
