name: Damage falls with distance, rises on the weak spot, spares allies and stops at walls
include: [kit:shooter]
override:
  weapons: {Pistol: {spread: 0}}
arena:
  boxes: [{from: [-6m, -1m], to: [-5m, 1m]}]

players:
  p1: {abilities: [FirePistol], effects: [HoldingPistol], team: blue}
npcs:
  near: {position: [10m, 0]}
  far: {position: [0, 30m]}
  friend: {position: [0, -10m], team: blue}
  hidden: {position: [-10m, 0]}
  grazed: {position: [10m, 10m]}
network: {rtt: 100ms}

script:
  - {at: 0ms, by: p1, aim: near}
  - {at: 400ms, by: p1, aim: near, weak_spot: true}
  - {at: 700ms, by: p1, aim: far}
  - {at: 1s, by: p1, aim: friend}
  - {at: 1.3s, by: p1, aim: hidden}
  # The line passes 39 cm from its middle, and misses. The sweep of 6 cm does not.
  - {at: 1.6s, by: p1, aim: [9.725m, 10.275m, 90]}
  - {at: 200ms, by: p1, tap: FirePistol, every: 300ms, times: 6}

expect:
  - {view: server, actor: near, attribute: Health, sequence: [100, 82, 46]}
  - {view: server, actor: far, attribute: Health, is: 91}
  - {view: server, actor: friend, attribute: Health, is: 100}
  - {view: server, actor: hidden, attribute: Health, is: 100}
  - {view: server, actor: grazed, attribute: Health, is: 82}
  - {view: p1, marker: Pistol, event: confirmed, count: 4}
  - {view: p1, attribute: PistolMagazine, is: 6}
