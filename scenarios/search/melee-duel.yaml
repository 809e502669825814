name: Two fighters face each other, for `laglab explore --mash`
include: [kit:melee]
# Little health and stamina, so that a few presses reach death, respawn and a cost that fails.
override: {death: {respawn_after: 600ms}}
players:
  p1: {class: Fighter, position: [0, 0], attributes: {Health: 30, Stamina: 30}}
  p2: {class: Fighter, position: [120, 0], attributes: {Health: 30, Stamina: 30}}
network: {rtt: 100ms}
duration: 2.5s
script:
  - {at: 0ms, by: p1, aim: p2}
  - {at: 0ms, by: p2, aim: p1}
  - {at: 100ms, by: p1, tap: Jab}
expect:
  - {view: server, actor: p1, attribute: Stamina, min: 0, max: 100}
