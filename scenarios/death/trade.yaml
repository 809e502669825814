name: With a moment of grace, two players kill each other within one round trip
include: [kit:shooter]
death: {grace: 200ms}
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
  - {view: p1, avatar: p2, event: died, killer: p1, count: 1}
  - {view: p1, avatar: p1, event: died, killer: p2, count: 1}
  - {view: p2, avatar: p1, event: died, killer: p2, count: 1}
  - {view: p2, marker: Rifle, sequence: [shown, confirmed]}
  - {view: p2, attribute: RifleMagazine, sequence: [30, 29]}
