name: The server commits again when the target data arrives, and charges twice
attributes: {Vitals: {Mana: 100}}
effects:
  Cost: {modifiers: [{attribute: Mana, add: -10}]}
abilities:
  Bolt:
    cost: Cost
    script: |
      commit()
      await(target_data(function() return {} end))
      if is_server() then commit() end
players:
  p1: {abilities: [Bolt]}
network: {rtt: 100ms}
script:
  - {at: 100ms, by: p1, tap: Bolt}

expect:
  - {finding: double-commit, count: 1}
  - {view: p1, attribute: Mana, sequence: [100, 90, 80]}
