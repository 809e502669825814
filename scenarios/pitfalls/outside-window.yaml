name: A commit after a delay is not predicted
attributes: {Vitals: {Mana: 100}}
effects:
  Cost: {modifiers: [{attribute: Mana, add: -10}]}
abilities:
  Cast:
    cost: Cost
    script: |
      await(delay(0.2))
      commit()
      await(delay(0.2))
players:
  p1: {abilities: [Cast]}
network: {rtt: 100ms}
script:
  - {at: 100ms, by: p1, tap: Cast}

expect:
  - {finding: outside-window, view: p1, count: 1}
  - {view: p1, attribute: Mana, at: 400ms, is: 100}
