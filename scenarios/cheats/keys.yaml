name: A key that is replayed or invented buys nothing
include: [kit:shooter]
players:
  cheat: {class: Soldier}
  honest: {class: Soldier, position: [10m, 0]}
network: {rtt: 100ms}

script:
  - {at: 0ms, by: cheat, cheat: replay-keys}
  - {at: 200ms, by: cheat, tap: FireRifle, every: 200ms, times: 6}
  - {at: 700ms, by: cheat, cheat: invent-keys}
  - {at: 1.1s, by: cheat, cheat: none}

expect:
  - {view: server, actor: cheat, misconduct: bad-key, event: refused, count: 4}
  - {view: server, actor: cheat, ability: FireRifle, event: activated, count: 2}
  - {view: honest, actor: cheat, attribute: RifleMagazine, sequence: [30, 29, 28]}
