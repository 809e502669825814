name: Stacks are shared or kept for each source, and a predicted one respects the limit

attributes:
  Body: {Speed: 100}
effects:
  Momentum:
    duration: infinite
    stacking: {by: target, limit: 3}
    modifiers: [{attribute: Speed, multiply: 1.1}]
    cues: [Cue.Momentum]
  Mark:
    duration: infinite
    stacking: {by: source, limit: 2}
abilities:
  Dash: {script: apply("Momentum")}
players:
  p1: {abilities: [Dash]}
npcs: {left: {}, right: {}}
network: {rtt: 300ms}

script:
  - {at: 0ms, by: p1, tap: Dash, every: 100ms, times: 5}
  - {at: 0ms, by: left, apply: Mark, to: p1, every: 100ms, times: 3}
  - {at: 500ms, by: right, apply: Mark, to: p1, every: 100ms, times: 3}

expect:
  - {view: p1, attribute: Speed, at: 200ms, is: 130}
  - {view: p1, attribute: Speed, sequence: [100, 110, 120, 130]}
  - {view: p1, effect: Momentum, sequence: [0, 1, 2, 3]}
  - {view: p1, cue: Cue.Momentum, sequence: [added]}
  - {view: p1, effect: Mark, sequence: [0, 1, 2, 3, 4]}
