name: A shot fired as a reload ends is rejected, because the server is still reloading
include: [kit:shooter]

players:
  p1: {class: Soldier, attributes: {RifleMagazine: 0}}
npcs:
  dummy: {position: [5m, 0]}
network: {rtt: 100ms}
# The reload waits longer for the server's next frame than the shot does.
rules: {server_rate: 15}

script:
  - {at: 0ms, by: p1, aim: dummy}
  - {at: 300ms, by: p1, tap: Reload}
  - {at: 1.81s, by: p1, tap: FireRifle}
  - {at: 2.2s, by: p1, tap: FireRifle}

expect:
  - {view: server, actor: p1, ability: FireRifle, event: refused, because: Ability.Fire, count: 1}
  - {view: p1, cue: Cue.Muzzle, event: executed, count: 2}
  - {view: p1, marker: Rifle, sequence: [shown, dropped, shown, confirmed]}
  # No round is lost or made.
  - {view: p1, attribute: RifleMagazine, sequence: [0, 30, 29, 30, 29]}
  - {view: p1, attribute: RifleReserve, sequence: [60, 30]}
  - {view: server, actor: dummy, attribute: Health, is: 88}
