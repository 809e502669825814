name: A second application, 400 ms after the first, under each stacking policy

attributes:
  Ticks: {Reset: 0, Kept: 0}
effects:
  Refreshed: {duration: 1s, stacking: {duration: refresh}}
  Unchanged: {duration: 1s, stacking: {duration: keep}}
  Extended: {duration: 1s, stacking: {duration: extend}}
  Peeled: {duration: 1s, stacking: {expiry: remove-one}}
  Renewed: {duration: 1s, stacking: {expiry: refresh}}
  PeriodReset:
    duration: 1s
    period: 600ms
    execute_on_apply: false
    stacking: {period: reset}
    modifiers: [{attribute: Reset, add: 1}]
  PeriodKept:
    duration: 1s
    period: 600ms
    execute_on_apply: false
    stacking: {period: keep}
    modifiers: [{attribute: Kept, add: 1}]
abilities:
  All:
    policy: server-only
    script: |
      apply("Refreshed") apply("Unchanged") apply("Extended") apply("Peeled") apply("Renewed")
      apply("PeriodReset") apply("PeriodKept")
players:
  p1: {abilities: [All]}
network: {rtt: 200ms}
duration: 3s

script:
  - {at: 0ms, by: server, activate: All, for: p1, every: 400ms, times: 2}

expect:
  - {view: p1, effect: Unchanged, at: 1.05s, is: 2}
  - {view: p1, effect: Unchanged, at: 1.1s, is: 0}
  - {view: p1, effect: Refreshed, at: 1.45s, is: 2}
  - {view: p1, effect: Refreshed, at: 1.5s, is: 0}
  - {view: p1, effect: Extended, at: 2.05s, is: 2}
  - {view: p1, effect: Extended, at: 2.1s, is: 0}
  - {view: p1, effect: Peeled, at: 1.5s, is: 1}
  - {view: p1, effect: Peeled, sequence: [0, 1, 2, 1, 0]}
  - {view: p1, effect: Renewed, sequence: [0, 1, 2]}
  - {view: p1, attribute: Reset, sequence: [0, 2]}      # one tick of two stacks, at 1s
  - {view: p1, attribute: Kept, sequence: [0, 2, 4]}    # at 600ms and 1.2s
