name: Ticks are never predicted, and one that is due at the expiry still runs

attributes:
  Body: {Health: 100, Mana: 100}
effects:
  Burn:
    duration: 3s
    period: 1s
    modifiers: [{attribute: Health, add: -5}]
    cues: [Cue.Burn]
  Drain:
    duration: 3s
    period: 1s
    execute_on_apply: false
    modifiers: [{attribute: Mana, add: -5}]
abilities:
  Immolate: {script: apply("Burn") apply("Drain")}
players:
  p1: {abilities: [Immolate]}
network: {rtt: 200ms}
duration: 4s

script:
  - {at: 0ms, by: p1, tap: Immolate}

expect:
  - {view: p1, effect: Burn, at: 190ms, is: 0}
  - {view: p1, attribute: Health, sequence: [100, 95, 90, 85, 80]}
  - {view: p1, attribute: Mana, sequence: [100, 95, 90, 85]}
  - {view: p1, cue: Cue.Burn, event: executed, count: 4}
  - {view: p1, cue: Cue.Burn, event: added, count: 1}
