name: Both machines apply the shield, and it stays
effects:
  Shield: {duration: 5s}
abilities:
  Guard:
    script: apply("Shield")
players:
  p1: {abilities: [Guard]}
network: {rtt: 100ms}
script:
  - {at: 100ms, by: p1, tap: Guard}

expect:
  - {finding: one-sided-window, count: 0}
  - {view: p1, effect: Shield, sequence: [0, 1]}
