name: A client predicts past a loose tag that only the server has, but not a replicated one

abilities:
  Fire: {blocked_by: [Status.Stunned]}
players:
  unaware: {abilities: [Fire]}
  aware: {abilities: [Fire]}
network: {rtt: 100ms}

script:
  - {at: 0ms, by: server, add_tag: Status.Stunned, to: unaware, every: 10ms, times: 2}
  - {at: 100ms, by: server, remove_tag: Status.Stunned, from: unaware}   # one count is left
  - {at: 0ms, by: server, add_tag: Status.Stunned, to: aware, replicated: true}
  - {at: 200ms, by: unaware, tap: Fire}
  - {at: 200ms, by: aware, tap: Fire}
  - {at: 500ms, by: server, remove_tag: Status.Stunned, from: aware, replicated: true}

expect:
  - {finding: loose-tag, actor: unaware, count: 1}
  - {view: unaware, ability: Fire, sequence: [activated, ended, rejected]}
  - {view: aware, ability: Fire, sequence: [refused]}
  - {view: unaware, actor: aware, tag: Status.Stunned, sequence: [false, true, false]}
