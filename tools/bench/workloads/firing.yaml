name: Eight players fire ten times a second, out of step with each other
attributes: {Weapon: {Ammo: 100000}}
effects:
  Round: {modifiers: [{attribute: Ammo, add: -1}]}
abilities:
  Fire: {cost: Round, script: commit()}
players:
  p: {count: 8, abilities: [Fire]}
rules: {server_rate: 60, client_rate: 60}
network: {rtt: 100ms, loss: 2%}
duration: 60s
script:
  - {at: 0ms, by: p1, tap: Fire, every: 100ms}
  - {at: 12ms, by: p2, tap: Fire, every: 100ms}
  - {at: 25ms, by: p3, tap: Fire, every: 100ms}
  - {at: 38ms, by: p4, tap: Fire, every: 100ms}
  - {at: 50ms, by: p5, tap: Fire, every: 100ms}
  - {at: 62ms, by: p6, tap: Fire, every: 100ms}
  - {at: 75ms, by: p7, tap: Fire, every: 100ms}
  - {at: 88ms, by: p8, tap: Fire, every: 100ms}
