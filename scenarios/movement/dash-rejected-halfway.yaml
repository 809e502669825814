name: A dash that is rejected halfway snaps back to its start
include: [kit:character]
players:
  p1: {abilities: [Dash]}
  p2: {position: [0, 500]}
network: {rtt: 200ms}

script:
  - {at: 50ms, by: server, apply: Stun, to: p1}
  - {at: 100ms, by: p1, tap: Dash}

expect:
  - {view: p1, ability: Dash, sequence: [activated, rejected, cancelled]}
  - {view: p1, position: x, at: 290ms, is: 350, within: 10}
  - {view: p1, correction: count, is: 1}
  - {view: p1, correction: largest, is: 350, within: 10}
  - {view: p1, position: x, is: 0}
  - {view: p1, tag: Cooldown.Dash, sequence: [false, true, false]}
  - {view: p2, actor: p1, position: x, max: 0}
