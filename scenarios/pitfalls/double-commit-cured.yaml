name: One commit, at a line that both machines run, charges once
attributes: {Vitals: {Mana: 100}}
effects:
  Cost: {modifiers: [{attribute: Mana, add: -10}]}
abilities:
  Bolt:
    cost: Cost
    script: |
      await(target_data(function() return {} end))
      commit()
players:
  p1: {abilities: [Bolt]}
network: {rtt: 100ms}
script:
  - {at: 100ms, by: p1, tap: Bolt}

expect:
  - {finding: double-commit, count: 0}
  - {view: p1, attribute: Mana, sequence: [100, 90]}
