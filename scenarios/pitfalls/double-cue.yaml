name: A cue that the server plays on its own timer reaches the owner twice

abilities:
  Shout:
    script: |
      if is_server() then await(delay(0.1)) end   -- the server's cue now lacks the owner's key
      cue("Cue.Shout")
      await(delay(0.5))
players:
  p1: {abilities: [Shout]}
network: {rtt: 100ms}

script:
  - {at: 0ms, by: p1, tap: Shout}

expect:
  - {finding: one-sided-window}
  - {finding: double-cue, view: p1, count: 1}
  - {view: p1, cue: Cue.Shout, event: executed, count: 2}
