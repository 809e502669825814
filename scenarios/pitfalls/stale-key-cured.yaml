name: Updates that keep up with the keys leave none stale
attributes:
  Weapon: {Ammo: 100}
effects:
  Round: {modifiers: [{attribute: Ammo, add: -1}]}
abilities:
  Fire: {cost: Round}
players:
  p1: {abilities: [Fire]}
network: {rtt: 100ms}
rules: {server_rate: 2}

script:
  - {at: 100ms, by: p1, tap: Fire, every: 20ms, times: 40}

expect:
  - {finding: stale-key, count: 0}
  - {view: p1, attribute: Ammo, is: 60}
