name: A reload refills at its notify, and a swap cuts one short
include: [kit:shooter]
players:
  p1: {class: Soldier, attributes: {RifleMagazine: 2, RifleReserve: 20, PistolMagazine: 5}}
network: {rtt: 200ms}

script:
  - {at: 200ms, by: p1, press: FireRifle}
  - {at: 900ms, by: p1, release: FireRifle}
  - {at: 1s, by: p1, tap: Reload}
  - {at: 3s, by: p1, tap: DrawPistol}
  - {at: 3.5s, by: p1, tap: FireRifle}
  - {at: 3.6s, by: p1, tap: FirePistol}
  - {at: 4s, by: p1, tap: Reload}
  - {at: 4.5s, by: p1, tap: DrawRifle}
duration: 5.5s

expect:
  - {view: p1, attribute: RifleMagazine, sequence: [2, 1, 0, 20]}
  - {view: p1, attribute: RifleMagazine, between: [2.2s, 5s], min: 20}
  - {view: server, attribute: RifleReserve, sequence: [20, 0]}
  - {view: p1, ability: FireRifle, event: refused, because: Weapon.Rifle, count: 1}
  - {view: p1, attribute: PistolMagazine, sequence: [5, 4]}
  - {view: server, ability: Reload, sequence: [activated, ended, activated, cancelled]}
  - {view: p1, tag: Weapon.Pistol, sequence: [false, true, false]}
