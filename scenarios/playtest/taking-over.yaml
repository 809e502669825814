name: A person takes over from a bot, and has one shot rejected on purpose
include: [kit:shooter]
players:
  p1: {class: Soldier, bot: {shoot: FireRifle}}
npcs:
  dummy: {position: [10m, 0], attributes: {MaxHealth: 1000, Health: 1000}}
network: {rtt: 200ms}
script:
  - {at: 1s, by: p1, bot: stop}
  - {at: 1.5s, by: server, reject: next, for: p1}
  - {at: 2s, by: p1, tap: FireRifle, every: 400ms, times: 2}
  - {at: 3s, by: p1, bot: start}
duration: 3.5s
expect:
  - {view: p1, weapon: Rifle, event: fired, between: [0, 1s]}
  - {view: p1, weapon: Rifle, event: fired, between: [1s, 2.9s], count: 2}
  - {view: server, actor: p1, ability: FireRifle, event: refused, reason: forced, count: 1}
  - {view: p1, ability: FireRifle, event: rejected, between: [2s, 2.3s], count: 1}
  - {view: p1, ability: FireRifle, event: confirmed, between: [2.4s, 2.9s], count: 1}
  - {view: p1, weapon: Rifle, event: fired, between: [3s, 3.5s]}
