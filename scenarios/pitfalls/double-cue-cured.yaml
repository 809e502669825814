name: A cue that both machines play in one window reaches the owner once
abilities:
  Shout:
    script: |
      cue("Cue.Shout")
      await(delay(0.5))
players:
  p1: {abilities: [Shout]}
network: {rtt: 100ms}

script:
  - {at: 0ms, by: p1, tap: Shout}

expect:
  - {finding: double-cue, count: 0}
  - {view: p1, cue: Cue.Shout, event: executed, count: 1}
