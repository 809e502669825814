name: A commit after a delay is predicted, and the server does not wait for it
# With --fixes none the cost shows a round trip late.
rules: {fixes: [timer-windows]}
attributes: {Vitals: {Mana: 100}}
effects:
  Cost: {modifiers: [{attribute: Mana, add: -10}]}
abilities:
  Cast:
    cost: Cost
    script: |
      await(delay(0.2))
      if commit() then cue("Cue.Spark") end
      await(delay(0.5))
players:
  p1: {abilities: [Cast]}
network: {rtt: 200ms}
script:
  - {at: 100ms, by: p1, tap: Cast}
expect:
  - {view: p1, attribute: Mana, at: 300ms, is: 90}
  - {view: p1, attribute: Mana, sequence: [100, 90]}
  - {view: p1, cue: Cue.Spark, sequence: [executed]}
  - {view: server, attribute: Mana, at: 400ms, is: 90}
  - {finding: outside-window, count: 0}
