name: Held for 0.3 s is a long press, and both machines agree whatever the jitter

abilities:
  Strike:
    script: |
      if await(input_release(0.3)) >= 0.3 then cue("Cue.Heavy") else cue("Cue.Light") end
players:
  p1: {abilities: [Strike]}
network: {rtt: 200ms, jitter: 60ms}

script:
  - {at: 0ms, by: p1, press: Strike, every: 1s, times: 4}
  - {at: 280ms, by: p1, release: Strike, every: 1s, times: 3}

expect:
  - {view: p1, cue: Cue.Light, event: executed, count: 3}
  - {view: server, cue: Cue.Light, event: executed, count: 3}
  - {view: p1, cue: Cue.Heavy, event: executed, between: [3.3s, 3.3s], count: 1}
  - {view: server, cue: Cue.Heavy, sequence: [executed]}
