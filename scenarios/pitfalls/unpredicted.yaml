name: A cleanse waits a round trip, because a removal is not predicted
attributes: {Legs: {Speed: 600}}
effects:
  Slow:
    duration: 10s
    modifiers: [{attribute: Speed, multiply: 0.5}]
abilities:
  Cleanse:
    script: |
      remove("Slow")
players:
  p1: {abilities: [Cleanse]}
network: {rtt: 100ms}
script:
  - {at: 0ms, by: server, apply: Slow, to: p1}
  - {at: 100ms, by: p1, tap: Cleanse}

expect:
  - {finding: unpredicted, view: p1, count: 1}
  - {view: p1, attribute: Speed, at: 200ms, is: 300}
