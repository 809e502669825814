name: Each execution policy runs an ability in its own places, in its own order

abilities:
  Predicted: {policy: local-predicted}
  Local: {policy: local-only}
  Initiated: {policy: server-initiated}
  Remote: {policy: server-only}
players:
  p1: {abilities: [Predicted, Local, Initiated, Remote]}
network: {rtt: 200ms}

script:
  - {at: 0ms, by: p1, tap: Predicted}
  - {at: 0ms, by: p1, tap: Local}
  - {at: 0ms, by: p1, tap: Initiated}
  - {at: 0ms, by: p1, tap: Remote}

expect:
  - {view: p1, ability: Predicted, event: activated, between: [0ms, 0ms], count: 1}
  - {view: server, ability: Predicted, sequence: [activated, ended]}
  - {view: p1, ability: Local, sequence: [activated, ended]}
  - {view: server, ability: Local, sequence: []}
  - {view: server, ability: Initiated, event: activated, between: [100ms, 100ms], count: 1}
  - {view: p1, ability: Initiated, event: activated, between: [200ms, 200ms], count: 1}
  - {view: server, ability: Remote, sequence: [activated, ended]}
  - {view: p1, ability: Remote, sequence: []}
