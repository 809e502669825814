name: A brawler chains three punches, and rushes through a second target
include: [kit:brawler]
players: {p1: {class: Brawler, position: [0, 0]}}
npcs:
  near: {position: [1m, 0]}
  far: {position: [0, 4m]}
network: {rtt: 100ms}
script:
  - {at: 0ms, by: p1, aim: near}
  - {at: 100ms, by: p1, tap: Flurry}
  - {at: 400ms, every: 800ms, times: 2, by: p1, tap: Flurry}
  - {at: 3s, by: p1, aim: [0, 50m]}
  - {at: 3100ms, by: p1, tap: Rush}
expect:
  - {view: server, actor: p1, montage: Flurry, sections: [First, Second, Third]}
  - {view: server, actor: near, attribute: Health, sequence: [100, 92, 81, 65]}
  - {view: p1, actor: near, cue: Cue.Punch, event: executed, count: 3}
  - {view: server, actor: far, attribute: Health, is: 75}
  - {view: server, actor: far, effect: Stun, event: applied, count: 1}
  - {view: p1, attribute: MoveSpeed, sequence: [600, 1500, 600]}
  - {view: p1, attribute: Rage, is: 60}
