name: A client cannot act for another player's actor
include: [kit:shooter]
players:
  cheat: {class: Soldier}
  honest: {class: Soldier, position: [10m, 0]}
network: {rtt: 100ms}

script:
  - {at: 200ms, by: cheat, cheat: act-for, victim: honest}
  - {at: 200ms, by: cheat, tap: FireRifle}
  - {at: 500ms, by: cheat, walk_to: [0, 100]}
  - {at: 800ms, by: cheat, cheat: none}

expect:
  - {view: server, actor: cheat, misconduct: foreign-actor, event: refused}
  - {view: server, actor: honest, ability: FireRifle, sequence: []}
  - {view: honest, attribute: RifleMagazine, sequence: [30]}
  - {view: honest, position: y, sequence: [0]}
