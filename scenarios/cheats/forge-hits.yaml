name: Forged hits through a wall count only with a weapon that trusts the client
include: [kit:shooter]
override:
  weapons: {Pistol: {validation: trust}}
arena:
  boxes: [{from: [4m, -1m], to: [5m, 1m]}]
players:
  cheat: {class: Soldier}
  honest: {class: Soldier, position: [10m, 0]}
network: {rtt: 100ms}

script:
  - {at: 0ms, by: cheat, cheat: forge-hits, victim: honest}
  - {at: 200ms, by: cheat, tap: FireRifle}
  - {at: 500ms, by: cheat, tap: DrawPistol}
  - {at: 1s, by: cheat, tap: FirePistol}

expect:
  - {view: server, actor: cheat, weapon: Rifle, event: replaced, reason: line-of-sight, count: 1}
  - {view: server, actor: cheat, weapon: Pistol, sequence: [hit]}
  - {view: honest, attribute: Health, sequence: [100, 64]}
