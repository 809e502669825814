name: The owner's end stops the server 30ms before its damage, and the hit is lost
# Reported as issue 19 of tranek/GASDocumentation.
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
rules: {server_rate: 100, client_rate: 100}
faults:
  - {delay: activation, from: p1, by: 80ms}
script:
  - {at: 0ms, by: p1, tap: Attack}

expect:
  - {finding: cut-short, count: 1}
  - {view: server, actor: p1, ability: Attack, event: ended, between: [1.05s, 1.05s]}
  - {view: p1, actor: dummy, attribute: Health, is: 100}
