name: Forty keys between two updates overrun the ring, and eight costs stay predicted

attributes:
  Weapon: {Ammo: 100}
effects:
  Round: {modifiers: [{attribute: Ammo, add: -1}]}
abilities:
  Fire: {cost: Round}
players:
  p1: {abilities: [Fire]}
network: {rtt: 100ms}
rules: {server_rate: 1}

script:
  - {at: 100ms, by: p1, tap: Fire, every: 20ms, times: 40}

expect:
  - {finding: stale-key, view: p1, count: 8}
  - {view: server, attribute: Ammo, is: 60}
  - {view: p1, attribute: Ammo, is: 52}
