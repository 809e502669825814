name: Several stacks come and go at once
attributes: {Stats: {Value: 1, Armour: 0}}
effects:
  Grow:
    duration: 10s
    period: 1s
    modifiers: [{attribute: Value, add: 1}]
    stacking: {limit: 3, expiry: remove-one, period: keep}
  Plate: {duration: infinite, stacking: {limit: 5}, modifiers: [{attribute: Armour, add: 10}]}
abilities:
  Start: {policy: server-only, script: 'apply("Grow", {stacks = 3})'}
  Brace: {script: 'apply("Plate", {stacks = 3})'}
  Chip: {script: 'remove("Plate", {stacks = 2})'}
players: {p1: {abilities: [Start, Brace, Chip]}}
network: {rtt: 200ms}

script:
  - {at: 0ms, by: server, activate: Start, for: p1}
  - {at: 1s, by: p1, tap: Brace}
  - {at: 2s, by: server, reject: next, for: p1}
  - {at: 2s, by: p1, tap: Brace}
  - {at: 3s, by: p1, tap: Brace}
  - {at: 4s, by: p1, tap: Chip, every: 1s, times: 3}
duration: 32s

expect:
  # 11 ticks of three stacks, 10 of two, and 10 of one.
  - {view: server, attribute: Value, at: 50ms, is: 4}
  - {view: server, attribute: Value, at: 13540ms, is: 40}
  - {view: server, attribute: Value, is: 64}
  - {view: p1, effect: Plate, sequence: [0, 3, 5, 3, 5, 3, 1, 0]}
  - {view: p1, attribute: Armour, at: 1050ms, is: 30}
  - {view: server, attribute: Armour, sequence: [0, 30, 50, 30, 10, 0]}
