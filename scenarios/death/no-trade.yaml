name: Without grace the first shot to arrive wins, and the other is undone
include: [kit:shooter]
players:
  p1: {class: Soldier, attributes: {Health: 10}}
  p2: {class: Soldier, attributes: {Health: 10}, position: [5m, 0]}
network: {rtt: 200ms}

script:
  - {at: 0ms, by: p1, aim: p2}
  - {at: 0ms, by: p2, aim: p1}
  - {at: 500ms, by: p1, tap: FireRifle}
  - {at: 600ms, by: p2, tap: FireRifle}

expect:
  - {view: p2, avatar: p2, event: died, killer: p1, count: 1}
  - {view: server, avatar: p1, event: died, count: 0}
  - {view: server, actor: p2, ability: FireRifle, event: refused, because: Status.Dead}
  - {view: p2, marker: Rifle, sequence: [shown, dropped]}
  - {view: p2, attribute: RifleMagazine, sequence: [30, 29, 30]}
