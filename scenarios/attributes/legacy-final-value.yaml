name: A client that knows only the final value predicts 605 instead of 600

attributes:
  Body:
    Speed: 500
    LegacySpeed: {default: 500, legacy: true}
effects:
  Haste:
    duration: infinite
    modifiers: [{attribute: Speed, multiply: 1.1}, {attribute: LegacySpeed, multiply: 1.1}]
abilities:
  Hurry: {script: apply("Haste")}
players:
  p1: {abilities: [Hurry]}
network: {rtt: 200ms}

script:
  - {at: 0ms, by: p1, tap: Hurry, every: 500ms, times: 2}

expect:
  - {view: p1, attribute: Speed, sequence: [500, 550, 600]}
  - {view: p1, attribute: LegacySpeed, sequence: [500, 550, 605, 600]}
