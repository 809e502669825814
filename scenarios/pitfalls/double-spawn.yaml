name: A client that spawns a projectile too sees two, of which one does harm
include: [kit:character]
projectiles:
  Rocket: {speed: 10m, radius: 10, effects: [Hit]}
effects:
  Hit: {modifiers: [{attribute: Damage, add: 30}]}
abilities:
  Launch:
    script: spawn("Rocket")
players:
  p1: {abilities: [Launch]}
  p2: {position: [10m, 0]}
network: {rtt: 200ms}
script:
  - {at: 100ms, by: p1, tap: Launch}

expect:
  - {finding: double-spawn, view: p1}
  - {view: p1, projectile: Rocket, sequence: [0, 1, 2, 1, 0]}
  - {view: p2, actor: p1, projectile: Rocket, sequence: [0, 1, 0]}
  - {view: p2, attribute: Health, sequence: [100, 70]}
