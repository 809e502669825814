name: A rejection undoes a chained ability's side effects, but leaves it running

attributes:
  Rogue: {Energy: 50}
effects:
  Effort: {modifiers: [{attribute: Energy, add: -20}]}
  Hidden: {duration: 5s, grants_tags: [Status.Hidden], cues: [Cue.Smoke]}
  Marked: {duration: 2s, grants_tags: [Status.Marked]}
montages:
  Fade: {length: 2s}
abilities:
  Tumble:
    blocked_by: [Status.Marked]
    script: activate("Vanish")   # inside Tumble's window, so under a dependent key
  Vanish:
    cost: Effort
    script: |
      if not commit() then return end
      apply("Hidden")
      montage("Fade")
      await(delay(1))
players:
  rogue: {abilities: [Tumble, Vanish]}
network: {rtt: 200ms}

script:
  - {at: 100ms, by: server, apply: Marked, to: rogue}
  - {at: 150ms, by: rogue, tap: Tumble}

expect:
  - {finding: orphaned-chain, count: 1}
  - {view: rogue, ability: Tumble, event: rejected, count: 1}
  - {view: rogue, montage: Fade, sequence: [started, interrupted]}
  - {view: rogue, ability: Vanish, sequence: [activated, ended]}
  # The server knows of no dependency and accepts Vanish, so its copies follow the undo.
  - {view: rogue, attribute: Energy, notified: [30, 50, 30]}
  - {view: rogue, cue: Cue.Smoke, sequence: [added, removed, added]}
  - {view: server, actor: rogue, ability: Vanish, event: activated, count: 1}
