name: Each attack adds a stack, and the third grants a buff

attributes:
  Body: {Power: 10}
effects:
  Temper:
    duration: infinite
    reactions: [{event: Event.Attack, apply: [Heat]}]
  Heat:
    duration: 5s
    stacking: {limit: 3}
    reactions: [{event: Event.Attack, from_stacks: 3, apply: [Rage], duration: 1s, consume: true}]
  Rage: {duration: 10s, modifiers: [{attribute: Power, multiply: 2}], cues: [Cue.Rage]}
abilities:
  Attack: {script: send_event("Event.Attack.Light")}
players:
  p1: {abilities: [Attack], effects: [Temper]}
network: {rtt: 100ms}

script:
  - {at: 100ms, by: p1, tap: Attack, every: 200ms, times: 3}

expect:
  - {view: p1, effect: Heat, sequence: [0, 1, 2, 0]}
  - {view: p1, attribute: Power, at: 550ms, is: 10}
  - {view: p1, attribute: Power, sequence: [10, 20, 10]}
  - {view: p1, cue: Cue.Rage, sequence: [added, removed]}
