name: Target data that is withheld does no damage and costs no round
include: [kit:shooter]
players:
  cheat: {class: Soldier}
  honest: {class: Soldier, position: [10m, 0]}
network: {rtt: 100ms}

script:
  - {at: 0ms, by: cheat, cheat: withhold-targets}
  - {at: 0ms, by: cheat, aim: honest}
  - {at: 200ms, by: cheat, tap: FireRifle}

expect:
  - {view: server, actor: cheat, ability: FireRifle, sequence: [activated, ended]}
  - {view: server, actor: cheat, attribute: RifleMagazine, sequence: [30]}
  - {view: honest, attribute: Health, sequence: [100]}
