name: Numbers that are not finite are refused, and the match goes on
include: [kit:shooter]
players:
  cheat: {class: Soldier}
  honest: {class: Soldier, position: [10m, 0]}
network: {rtt: 100ms}

script:
  - {at: 0ms, by: cheat, cheat: absurd-numbers}
  - {at: 0ms, by: cheat, aim: honest}
  - {at: 200ms, by: cheat, tap: FireRifle}
  - {at: 400ms, by: cheat, tap: Dash}
  - {at: 1s, by: cheat, cheat: none}
  - {at: 1.5s, by: cheat, tap: FireRifle}

expect:
  - {view: server, actor: cheat, misconduct: absurd-numbers, event: refused, count: {min: 3}}
  - {view: cheat, marker: Rifle, sequence: [shown, dropped, shown, confirmed]}
  - {view: honest, actor: cheat, position: x, sequence: [0]}
  - {view: honest, attribute: Health, sequence: [100, 88]}
