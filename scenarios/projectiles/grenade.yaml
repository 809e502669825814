name: The server throws the grenade, and its blast sets fire to those in reach
include: [kit:shooter]
players:
  p1: {class: Soldier, team: blue}
  p2: {position: [17m, 150]}
npcs:
  friend: {position: [17m, -150], team: blue}
  distant: {position: [25m, 0]}
network: {rtt: 200ms}

script:
  - {at: 100ms, by: p1, tap: ThrowGrenade}
duration: 5s

expect:
  - {view: p1, attribute: Grenades, at: 100ms, is: 2}
  # The thrower sees it a round trip late, and once.
  - {view: p1, projectile: Grenade, at: 290ms, is: 0}
  - {view: p1, projectile: Grenade, sequence: [0, 1, 0]}
  - {view: p2, actor: p1, projectile: Grenade, sequence: [spawned, gone]}
  - {view: server, actor: p1, projectile: Grenade, event: hit, count: 1}
  - {view: p2, attribute: Health, sequence: [100, 60, 55, 50, 45]}
  - {view: p1, actor: p2, cue: Cue.Burning, event: added, count: 1}
  - {view: p1, actor: p2, cue: Cue.Burning, event: removed, count: 1}
