name: An ability system on the player outlives a death, and one on the avatar starts afresh
include: [kit:shooter]
arena: {spawns: [[0, 0], [10m, 0], [20m, 0]]}
death: {respawn_after: 1s}
effects:
  Blessing: {duration: infinite}
  Doom: {modifiers: [{attribute: Damage, add: 100}]}

players:
  lasting: {class: Soldier, ability_system: player}
  fresh: {class: Soldier, ability_system: avatar}
npcs:
  reaper: {}
network: {rtt: 100ms}

script:
  - {at: 0ms, by: server, apply: Blessing, to: lasting}
  - {at: 0ms, by: server, apply: Blessing, to: fresh}
  - {at: 0ms, by: server, apply: Burning, to: lasting}
  - {at: 100ms, by: lasting, aim: [0, 10m]}
  - {at: 100ms, by: lasting, tap: FireRifle}
  - {at: 100ms, by: fresh, aim: [10m, 10m]}
  - {at: 100ms, by: fresh, tap: FireRifle}
  - {at: 300ms, by: lasting, press: Sprint}
  - {at: 500ms, by: server, apply: Doom, to: lasting, source: reaper}
  - {at: 500ms, by: server, apply: Doom, to: fresh, source: reaper}
  - {at: 700ms, by: lasting, move: [0, 1]}
  - {at: 1.2s, by: lasting, move: stop}

expect:
  - {view: fresh, avatar: lasting, sequence: [died, respawned]}
  - {view: lasting, avatar: lasting, event: died, killer: reaper}
  - {view: lasting, ability: Sprint, sequence: [activated, cancelled]}
  - {view: lasting, tag: Status.Dead, sequence: [false, true, false]}
  - {view: lasting, effect: Burning, at: 600ms, is: 0}
  - {view: lasting, position: y, max: 0}   # The dead do not walk.
  - {view: lasting, position: x, sequence: [0, 1000]}
  - {view: lasting, hud: HealthBar, sequence: [100, 0, 100]}
  - {view: lasting, attribute: RifleMagazine, is: 29}
  - {view: lasting, effect: Blessing, is: 1}

  - {view: fresh, hud: HealthBar, sequence: [100, 0, 100]}
  - {view: fresh, attribute: RifleMagazine, sequence: [30, 29, 30]}
  - {view: fresh, effect: Blessing, sequence: [0, 1, 0]}
  - {view: fresh, tag: Weapon.Rifle, is: true}
