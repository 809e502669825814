name: An inhibited effect withdraws all that it gives, and its period resumes in three ways

attributes:
  Counts: {Kept: 1, Reset: 1, Executed: 1, Speed: 100}
effects:
  Keeps: &ticking
    duration: infinite
    period: 1s
    ongoing: {blocked_by: [Status.Suppressed]}
    modifiers: [{attribute: Kept, add: 10}]
  Resets: {<<: *ticking, on_resume: reset, modifiers: [{attribute: Reset, add: 10}]}
  Executes: {<<: *ticking, on_resume: execute, modifiers: [{attribute: Executed, add: 10}]}
  Aura:
    duration: infinite
    ongoing: {blocked_by: [Status.Suppressed]}
    modifiers: [{attribute: Speed, add: 20}]
    grants_tags: [Status.Aura]
    cues: [Cue.Aura]
  Suppress: {duration: 3250ms, grants_tags: [Status.Suppressed]}
players:
  p1: {effects: [Keeps, Resets, Executes, Aura]}
  p2: {}
network: {rtt: 100ms}
rules: {server_rate: 20}
duration: 7.9s

script:
  - {at: 3250ms, by: server, apply: Suppress, to: p1}

expect:
  - {view: p1, attribute: Kept, at: 7.25s, is: 51}
  - {view: p1, attribute: Kept, at: 7.75s, is: 51}
  - {view: p1, attribute: Reset, at: 7.25s, is: 41}
  - {view: p1, attribute: Reset, at: 7.75s, is: 51}
  - {view: p1, attribute: Executed, at: 7.25s, is: 51}
  - {view: p1, attribute: Executed, at: 7.75s, is: 61}
  - {view: p1, effect: Aura, sequence: [0, 1]}
  - {view: p1, attribute: Speed, sequence: [100, 120, 100, 120]}
  - {view: p1, cue: Cue.Aura, sequence: [added, removed, added]}
  - {view: p2, actor: p1, tag: Status.Aura, sequence: [false, true, false, true]}
  - {view: p2, actor: p1, cue: Cue.Aura, sequence: [added, removed, added]}
