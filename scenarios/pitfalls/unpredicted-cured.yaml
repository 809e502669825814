name: A predicted tag inhibits the slow at once, and the server removes it
attributes: {Legs: {Speed: 600}}
effects:
  Slow:
    duration: 10s
    ongoing: {blocked_by: [Status.Cleansed]}
    modifiers: [{attribute: Speed, multiply: 0.5}]
  Cleansed: {duration: 1s, grants_tags: [Status.Cleansed]}
abilities:
  Cleanse:
    script: |
      apply("Cleansed")
      if is_server() then remove("Slow") end
players:
  p1: {abilities: [Cleanse]}
network: {rtt: 100ms}
script:
  - {at: 0ms, by: server, apply: Slow, to: p1}
  - {at: 100ms, by: p1, tap: Cleanse}

expect:
  - {finding: unpredicted, count: 0}
  - {view: p1, attribute: Speed, between: [100ms, 2s], min: 600}
