name: A client whose frames begin 10ms late misses a frame of the server
abilities: {Wave: {}}
players:
  p1: {abilities: [Wave]}
  p2: {abilities: [Wave], phase: 10ms}
network: {rtt: 60ms}
script:
  - {at: 100ms, by: p1, tap: Wave}
  - {at: 100ms, by: p2, tap: Wave}
expect:
  - {view: p1, ability: Wave, event: activated, between: [100ms, 100ms]}
  - {view: p2, ability: Wave, event: activated, between: [110ms, 110ms]}
  - {view: server, actor: p1, ability: Wave, event: activated, between: [133ms, 134ms]}
  - {view: server, actor: p2, ability: Wave, event: activated, between: [166ms, 167ms]}
