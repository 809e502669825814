name: A second press while an ability runs is refused, restarts it, or overlaps it

abilities:
  Single: &slow {script: await(delay(0.5))}
  Restarting: {<<: *slow, retrigger: true}
  Overlapping: {<<: *slow, instancing: per-execution}
  Stateless: {instancing: none, script: cue("Cue.Click")}
players:
  p1: {abilities: [Single, Restarting, Overlapping, Stateless]}
network: {rtt: 200ms}

script:
  - {at: 0ms, by: p1, tap: Single, every: 200ms, times: 2}
  - {at: 0ms, by: p1, tap: Restarting, every: 200ms, times: 2}
  - {at: 0ms, by: p1, tap: Overlapping, every: 200ms, times: 2}
  - {at: 0ms, by: p1, tap: Stateless, every: 200ms, times: 2}

expect:
  - {view: p1, ability: Single, event: refused, reason: already-active, count: 1}
  - {view: server, ability: Single, sequence: [activated, ended]}
  - {view: server, ability: Restarting, sequence: [activated, ended, activated, ended]}
  - {view: server, ability: Overlapping, sequence: [activated, activated, ended, ended]}
  - {view: p1, cue: Cue.Click, event: executed, count: 2}
