name: A stamina drain ticks from the press
# With --fixes none its first tick shows a round trip late.
rules: {fixes: [predicted-periodic]}
attributes: {Body: {Stamina: 100}}
effects:
  Drain:
    duration: 1s
    period: 250ms
    cues: [Cue.Puff]
    modifiers: [{attribute: Stamina, add: -5}]
abilities:
  Rush:
    script: apply("Drain")
players:
  p1: {abilities: [Rush]}
network: {rtt: 200ms}
script:
  - {at: 100ms, by: p1, tap: Rush}
duration: 4s
expect:
  - {view: p1, attribute: Stamina, at: 100ms, is: 95}
  - {view: p1, attribute: Stamina, at: 1.1s, is: 75}
  - {view: p1, attribute: Stamina, notified: [95, 90, 85, 80, 75]}
  - {view: server, attribute: Stamina, sequence: [100, 95, 90, 85, 80, 75]}
  - {view: p1, cue: Cue.Puff, event: executed, count: 5}
