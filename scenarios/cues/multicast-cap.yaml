name: Only two one-shot cues of an actor go out with each update

abilities:
  Spray: {script: 'for _ = 1, 5 do cue("Cue.Impact") end'}
players:
  p1: {abilities: [Spray]}
  p2: {}
network: {rtt: 100ms}

script:
  - {at: 0ms, by: p1, tap: Spray}

expect:
  - {view: p1, cue: Cue.Impact, event: executed, count: 5}
  - {view: server, actor: p1, cue: Cue.Impact, event: dropped, count: 3}
  - {view: p2, actor: p1, cue: Cue.Impact, event: executed, count: 2}
