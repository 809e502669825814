name: A slow is cleansed on the press, and comes back whole if the cleanse is rejected
# With --fixes none each cleanse shows a round trip late.
rules: {fixes: [predicted-removal]}
attributes: {Legs: {Speed: 600}}
effects:
  Slow:
    duration: 2s
    stacking: {by: target, limit: 3}
    cues: [Cue.Frost]
    modifiers: [{attribute: Speed, add: -100}]
  Silence: {duration: 500ms, grants_tags: [Status.Silenced]}
abilities:
  Cleanse:
    blocked_by: [Status.Silenced]
    script: remove("Slow")
players:
  p1: {abilities: [Cleanse]}
  p2: {abilities: [Cleanse]}
network: {rtt: 200ms}
script:
  - {at: 0ms, by: server, apply: Slow, to: p1, every: 1ms, times: 2}
  - {at: 0ms, by: server, apply: Slow, to: p2, every: 1ms, times: 2}
  - {at: 500ms, by: p1, tap: Cleanse}
  - {at: 500ms, by: server, apply: Silence, to: p2}
  - {at: 500ms, by: p2, tap: Cleanse}
duration: 3s
expect:
  - {view: p1, attribute: Speed, at: 500ms, is: 600}
  - {view: p1, cue: Cue.Frost, sequence: [added, removed]}
  - {view: p2, ability: Cleanse, event: rejected, count: 1}
  - {view: p2, effect: Slow, at: 500ms, is: 0}
  - {view: p2, effect: Slow, min: 2, between: [750ms, 2.1s]}
  - {view: p2, effect: Slow, at: 2.15s, is: 0}
  - {view: p2, cue: Cue.Frost, sequence: [added, removed, added, removed]}
  - {finding: unpredicted, count: 0}
