name: An aura slows whoever stands in it, once, for as long as its holder lives
include: [kit:melee]
effects:
  Doom: {modifiers: [{attribute: Damage, add: 100}]}
players:
  p1: {position: [-10m, 0]}
npcs:
  wraith: {count: 2, effects: [Dread], team: dead, respawn_after: never}
network: {rtt: 100ms}

script:
  - {at: 0ms, by: p1, walk_to: [-2m, 0]}
  - {at: 2s, by: p1, walk_to: [-5m, 0]}
  - {at: 3s, by: p1, walk_to: [-2m, 0]}
  - {at: 4s, by: server, apply: Doom, to: wraith1}
  - {at: 4.5s, by: server, apply: Doom, to: wraith2}
duration: 5s

expect:
  - {view: p1, attribute: MoveSpeed, sequence: [600, 450, 600, 450, 600]}
  - {view: p1, effect: Daunted, max: 1}
  - {view: p1, effect: Daunted, at: 4.4s, is: 1}
  - {view: server, actor: wraith, effect: Daunted, max: 0}
  # The server decides who is inside, so each crossing of the edge is corrected.
  - {view: p1, correction: count, is: 3}
