name: A lasting cue goes with its ability, unless it is told to stay
abilities:
  Beam:
    script: |
      add_cue("Cue.Beam")
      add_cue("Cue.Scorch", "dummy")
      await(input_release())
  Timed: {script: add_cue("Cue.Hum") await(delay(0.5))}
  Light: {script: 'add_cue("Cue.Torch", {remove_on_end = false})'}
  Douse: {script: remove_cue("Cue.Torch")}
players:
  p1: {abilities: [Beam, Timed, Light, Douse]}
  p2: {}
  late: {online: false}
npcs: {dummy: {}}
network: {rtt: 200ms}

script:
  - {at: 0ms, by: p1, press: Beam}
  - {at: 500ms, by: p1, release: Beam}
  - {at: 1s, by: p1, tap: Timed}
  - {at: 2s, by: p1, tap: Light}
  - {at: 2500ms, by: late, go: online}
  - {at: 3s, by: p1, tap: Douse}

expect:
  - {view: p1, cue: Cue.Beam, sequence: [on-active, added, removed]}
  - {view: p1, cue: Cue.Beam, event: added, between: [0ms, 50ms]}
  - {view: p1, cue: Cue.Beam, event: removed, between: [500ms, 550ms]}
  - {view: p2, actor: p1, cue: Cue.Beam, sequence: [added, on-active, removed]}
  - {view: p1, actor: dummy, cue: Cue.Scorch, sequence: [added, removed]}
  - {view: p2, actor: dummy, cue: Cue.Scorch, sequence: [added, removed]}
  # It ends outside a window, so the owner waits for the server.
  - {view: p1, cue: Cue.Hum, event: removed, between: [1700ms, 1750ms]}
  - {view: p1, cue: Cue.Torch, event: removed, between: [3s, 3050ms]}
  - {view: late, actor: p1, cue: Cue.Torch, sequence: [added, removed]}
  - {view: late, actor: p1, cue: Cue.Torch, event: on-active, count: 0}
