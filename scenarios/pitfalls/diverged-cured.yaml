name: An attribute that always notifies keeps a confirmed cost

attributes:
  Vitals: {Mana: 100}
effects:
  Cost: {modifiers: [{attribute: Mana, add: -10}]}
abilities:
  Spark: {cost: Cost}
players:
  p1: {abilities: [Spark]}
network: {rtt: 200ms}
script:
  - {at: 0ms, by: p1, tap: Spark}

expect:
  - {finding: diverged, count: 0}
  - {view: p1, attribute: Mana, sequence: [100, 90]}
