name: A dash follows its speed curve, and needs no correction
include: [kit:character]
players:
  p1: {abilities: [Dash]}
network: {rtt: 200ms}

script:
  - {at: 0ms, by: p1, aim: [0, 10m]}
  - {at: 100ms, by: p1, tap: Dash}

expect:
  # Its speed falls from 3 to 1, so half of the time covers five eighths of the way.
  - {view: p1, position: y, at: 300ms, is: 375, within: 0.1}
  - {view: p1, position: y, at: 500ms, is: 600, within: 0.1}
  - {view: server, position: y, at: 600ms, is: 600, within: 0.1}
  - {view: server, ability: Dash, sequence: [activated, ended]}
  - {view: p1, correction: count, is: 0}
