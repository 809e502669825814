name: A client that floods the server with activations is dropped, and the others play on
include: [kit:shooter]
players:
  cheat: {class: Soldier}
  honest: {class: Soldier, position: [10m, 0]}
network: {rtt: 100ms}

script:
  - {at: 0ms, by: cheat, cheat: flood}
  - {at: 200ms, by: cheat, tap: FireRifle, every: 200ms, times: 3}
  - {at: 1s, by: honest, tap: FireRifle}

expect:
  - {view: server, actor: cheat, misconduct: flood, event: refused}
  - {view: server, actor: cheat, ability: FireRifle, event: activated, count: 2}
  - {view: server, actor: cheat, tag: Weapon.Rifle, sequence: [false, true, false]}   # Logged out.
  - {view: honest, attribute: RifleMagazine, sequence: [30, 29]}
