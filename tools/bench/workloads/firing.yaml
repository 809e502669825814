name: Players who fire a predicted, costed ability. The benchmarks add the script
attributes:
  Weapon: {Ammo: 100000, Spread: 1}
effects:
  Round: {modifiers: [{attribute: Ammo, add: -1}]}
  Buff: {duration: 1h, modifiers: [{attribute: Spread, add: 1}]}
abilities:
  Fire: {cost: Round, script: commit()}
players:
  p: {count: 8, abilities: [Fire]}
rules: {server_rate: 60, client_rate: 60}
network: {rtt: 100ms, loss: 2%}
duration: 60s
