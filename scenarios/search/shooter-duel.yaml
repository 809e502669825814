name: Two soldiers face each other, for `laglab explore --mash`
include: [kit:shooter]
# Little health and ammo, so that a few presses reach death, respawn and an empty magazine.
override: {death: {respawn_after: 600ms}}
players:
  p1: {class: Soldier, position: [0, 0], attributes: {Health: 30, RifleMagazine: 2}}
  p2: {class: Soldier, position: [500, 0], attributes: {Health: 30, RifleMagazine: 2}}
network: {rtt: 100ms}
duration: 2.5s
script:
  - {at: 0ms, by: p1, aim: p2}
  - {at: 0ms, by: p2, aim: p1}
  - {at: 100ms, by: p1, tap: FireRifle}
expect:
  - {view: p1, attribute: RifleMagazine, min: 0}
  - {view: server, actor: p1, attribute: RifleMagazine, min: 0, max: 30}
