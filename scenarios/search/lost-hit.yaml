name: An attack lands just before it ends
# It passes on a steady link. `laglab explore` finds the one late packet that loses the hit.
attributes: {Vitals: {Health: 100}}
effects:
  Hit: {modifiers: [{attribute: Health, add: -30}]}
abilities:
  Attack:
    script: |
      await(delay(0.95))
      if is_server() then apply("Hit", "dummy") end
      await(delay(0.08))
  Wave: {}
players:
  p1: {abilities: [Attack, Wave]}
npcs: {dummy: {}}
network: {rtt: 100ms}
script:
  - {at: 100ms, by: p1, tap: Wave}
  - {at: 500ms, by: p1, tap: Attack}
expect:
  - {view: server, actor: dummy, attribute: Health, is: 70}
  - {view: server, actor: p1, ability: Wave, event: activated, count: 1}
