name: A cue that does not replicate needs no window, and nobody else sees it
abilities:
  Scope:
    script: |
      await(delay(0.1))
      if is_local() then
        cue("Cue.Click", {replicate = false})
        add_cue("Cue.Reticle", {replicate = false})
        add_cue("Cue.Outline", "p2", {replicate = false, remove_on_end = false})
      end
      await(delay(0.5))
players: {p1: {abilities: [Scope]}, p2: {}}
network: {rtt: 200ms}

script: [{at: 0ms, by: p1, tap: Scope}]

expect:
  - {view: p1, cue: Cue.Click, sequence: [executed]}
  - {view: p1, cue: Cue.Reticle, event: removed, between: [600ms, 650ms]}
  - {view: p1, actor: p2, cue: Cue.Outline, sequence: [added]}
  - {view: server, actor: p1, cue: Cue.Click, sequence: []}
  - {view: p2, actor: p1, cue: Cue.Reticle, sequence: []}
  - {view: p2, cue: Cue.Outline, sequence: []}
