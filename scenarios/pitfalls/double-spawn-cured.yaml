name: A projectile that only the server spawns is seen once
include: [kit:character]
projectiles:
  Rocket: {speed: 10m, radius: 10, effects: [Hit]}
effects:
  Hit: {modifiers: [{attribute: Damage, add: 30}]}
abilities:
  Launch:
    script: if is_server() then spawn("Rocket") end
players:
  p1: {abilities: [Launch]}
  p2: {position: [10m, 0]}
network: {rtt: 200ms}
script:
  - {at: 100ms, by: p1, tap: Launch}

expect:
  - {finding: double-spawn, count: 0}
  - {view: p1, projectile: Rocket, sequence: [0, 1, 0]}
