name: Only the owner applies a shield, so it vanishes when the key catches up
effects:
  Shield: {duration: 5s}
abilities:
  Guard:
    script: if is_local() then apply("Shield") end
players:
  p1: {abilities: [Guard]}
network: {rtt: 100ms}
script:
  - {at: 100ms, by: p1, tap: Guard}

expect:
  - {finding: one-sided-window, view: p1, count: 1}
  - {view: p1, effect: Shield, sequence: [0, 1, 0]}
