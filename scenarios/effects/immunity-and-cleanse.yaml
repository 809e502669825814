name: Requirements and immunity turn effects away, and a cleanse waits for the server

effects:
  Poison: {duration: 5s, tags: [Debuff.Poison]}
  Slow: {duration: 5s, grants_tags: [Debuff.Slow]}
  Antidote: {duration: 500ms, immune_to: [Debuff.Poison]}
  Shatter: {duration: 1s, requires: [Debuff.Slow], blocked_by: [Status.Warded]}
  Cleanse: {removes: [Debuff]}
abilities:
  Purify: {script: apply("Cleanse")}
players:
  p1: {abilities: [Purify]}
network: {rtt: 200ms}

script:
  - {at: 0ms, by: server, apply: Poison, to: p1}
  - {at: 0ms, by: server, apply: Shatter, to: p1}    # not slowed yet
  - {at: 100ms, by: server, apply: Antidote, to: p1}
  - {at: 200ms, by: server, apply: Poison, to: p1}   # immune, though the first stays
  - {at: 200ms, by: server, apply: Slow, to: p1}
  - {at: 300ms, by: server, apply: Shatter, to: p1}
  - {at: 1s, by: p1, tap: Purify}

expect:
  - {view: server, effect: Poison, event: blocked, count: 1}
  - {view: server, effect: Shatter, event: blocked, between: [0ms, 0ms], count: 1}
  - {view: p1, effect: Shatter, sequence: [0, 1, 0]}
  - {view: p1, effect: Poison, at: 1190ms, is: 1}
  - {view: p1, effect: Poison, sequence: [0, 1, 0]}
  - {view: p1, tag: Debuff.Slow, at: 1.2s, is: false}
