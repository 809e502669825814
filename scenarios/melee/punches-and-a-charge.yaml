name: A combo of three abilities, then a short and a full charge, whose hits come as events
include: [kit:melee]
players:
  p1: {class: Fighter}
npcs:
  bag: {position: [120, 0], attributes: {MaxHealth: 200, Health: 200}}
network: {rtt: 200ms}

script:
  - {at: 0ms, by: p1, tap: Uppercut}
  - {at: 100ms, by: p1, tap: Jab}
  - {at: 500ms, by: p1, tap: Cross}
  - {at: 900ms, by: p1, tap: Uppercut}
  - {at: 1.5s, by: p1, tap: ChargedSmash}
  - {at: 2.5s, by: p1, press: ChargedSmash}

expect:
  - {view: p1, ability: Uppercut, sequence: [refused, activated, ended]}
  - {view: p1, actor: bag, attribute: Health, sequence: [200, 190, 180, 155, 130, 80]}
  - {view: p1, actor: bag, tag: Status.Stunned, sequence: [false, true, false]}
  - {view: p1, cue: Cue.FullCharge, sequence: [executed]}
