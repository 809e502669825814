name: On free clocks a press takes half a round trip, and up to a frame at each end
rules: {clocks: free}
attributes: {Weapon: {Ammo: 20}}
effects: {Round: {modifiers: [{attribute: Ammo, add: -1}]}}
abilities:
  Wave: {}
  Fire: {cost: Round}
players:
  p1: {abilities: [Wave]}
  p2: {abilities: [Fire]}
network: {rtt: 200ms}
duration: 1s
script:
  - {at: 100ms, by: p1, tap: Wave}
  - {at: 0, by: p2, tap: Fire, every: 100ms, times: 5}
# These hold for every seed. A client's frame lasts up to 18.4ms, and the server's up to 36.7ms.
expect:
  - {view: p1, ability: Wave, event: activated, between: [100ms, 119ms], count: 1}
  - {view: server, actor: p1, ability: Wave, event: activated, between: [200ms, 256ms], count: 1}
  - {view: p2, attribute: Ammo, sequence: [20, 19, 18, 17, 16, 15]}
  - {view: p1, actor: p2, attribute: Ammo, is: 15}
