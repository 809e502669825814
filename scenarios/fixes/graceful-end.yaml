name: A hit lands although its owner finished first, and a cancel still cancels
# With --fixes none the lag spike lets the owner's end overtake the server's timer.
rules: {fixes: [graceful-end]}
attributes: {Vitals: {Health: 100}}
effects:
  Hit: {modifiers: [{attribute: Health, add: -30}]}
abilities:
  Attack:
    script: |
      await(delay(0.95))
      if is_server() then apply("Hit", "dummy") end
      await(delay(0.05))
players:
  p1: {abilities: [Attack]}
npcs: {dummy: {}}
network: {rtt: 100ms}
script:
  - {at: 0ms, link: {rtt: 300ms}, for: 500ms}
  - {at: 0ms, by: p1, tap: Attack}
  - {at: 2s, by: p1, tap: Attack}
  - {at: 2.8s, by: p1, cancel: Attack}
expect:
  - {view: server, actor: dummy, attribute: Health, sequence: [100, 70]}
  - {view: server, actor: p1, ability: Attack, sequence: [activated, ended, activated, cancelled]}
  - {finding: cut-short, count: 0}
