name: A rocket leaves the barrel at once, and every screen shows one
# With --fixes none its owner sees two, and a rejected one flies on.
rules: {fixes: [predicted-projectiles]}
include: [kit:character]
projectiles:
  Rocket: {speed: 10m, radius: 10, effects: [Hit]}
effects:
  Hit: {modifiers: [{attribute: Damage, add: 30}]}
abilities:
  Launch:
    blocked_by: [Status.Stunned]
    script: spawn("Rocket")
players:
  p1: {abilities: [Launch]}
  p2: {position: [10m, 0]}
network: {rtt: 200ms}
script:
  - {at: 100ms, by: p1, tap: Launch}
  - {at: 2s, by: server, apply: Stun, to: p1}
  - {at: 2s, by: p1, tap: Launch}
expect:
  - {view: p1, projectile: Rocket, at: 100ms, is: 1}
  - {view: p1, projectile: Rocket, sequence: [0, 1, 0, 1, 0]}
  - {view: p1, projectile: Rocket, at: 2250ms, is: 0}
  - {view: p2, actor: p1, projectile: Rocket, sequence: [0, 1, 0]}
  - {view: p2, attribute: Health, sequence: [100, 70]}
