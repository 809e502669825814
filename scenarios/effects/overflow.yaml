name: A full stack sets off other effects, and takes, denies or clears

effects:
  Chill: {duration: 5s, stacking: {limit: 2, overflow: clear, overflow_effects: [Frozen]}}
  Frozen: {duration: 500ms, grants_tags: [Status.Frozen]}
  Denying: {duration: 1s, stacking: {limit: 2, overflow: deny}}
  Taking: {duration: 1s, stacking: {limit: 2, overflow: apply}}
players: {p1: {}}
network: {rtt: 200ms}

script:
  - {at: 0ms, by: server, apply: Chill, to: p1, every: 300ms, times: 3}
  - {at: 0ms, by: server, apply: Denying, to: p1, every: 300ms, times: 3}
  - {at: 0ms, by: server, apply: Taking, to: p1, every: 300ms, times: 3}

expect:
  - {view: p1, effect: Chill, sequence: [0, 1, 2, 0]}
  - {view: p1, tag: Status.Frozen, sequence: [false, true, false]}
  - {view: server, effect: Denying, event: blocked, count: 1}
  - {view: p1, effect: Denying, at: 1.5s, is: 0}
  - {view: p1, effect: Taking, at: 1.5s, is: 2}   # the third refreshed it
