name: Each grant has a level, for its cost and for what it applies
curves: {Price: {1: -10, 5: -50}}
attributes: {Pool: {Mana: 100, Glow: 0}}
effects:
  Cost: {modifiers: [{attribute: Mana, add: {curve: Price}}]}
  Shine: {modifiers: [{attribute: Glow, add: {curve: Price, coefficient: -0.1}}]}
abilities:
  Spark: {cost: Cost, script: commit() apply("Shine")}
players: {p1: {abilities: [Spark], ability_levels: {Spark: 2}}}
network: {rtt: 100ms}
script:
  - {at: 0ms, every: 1s, times: 3, by: p1, tap: Spark}
  - {at: 500ms, by: server, grant: Spark, to: p1, level: 5}
expect:
  - {view: p1, attribute: Mana, sequence: [100, 80, 30]}
  - {view: p1, attribute: Glow, sequence: [0, 2, 7]}
  - {view: server, attribute: Mana, is: 30}
  - {view: p1, ability: Spark, event: refused, reason: cost, count: 1}
