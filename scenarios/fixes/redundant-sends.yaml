name: A lost activation costs a frame
# With --fixes none it waits for a resend.
rules: {fixes: [redundant-sends]}
abilities: {Wave: {}}
players:
  p1: {abilities: [Wave]}
network: {rtt: 100ms}
faults:
  - {drop: activation, from: p1, nth: 1, after: 1s}
script:
  - {at: 100ms, by: p1, tap: Wave, every: 200ms, times: 10}
expect:
  - {view: server, ability: Wave, event: activated, count: 10}
  - {view: server, ability: Wave, event: activated, between: [1.1s, 1.2s], count: 1}
