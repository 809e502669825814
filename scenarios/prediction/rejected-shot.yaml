name: A shot fired before news of a stun arrives is rolled back

attributes:
  Weapon: {Ammo: 30}
effects:
  Round: {modifiers: [{attribute: Ammo, add: -1}]}
  Stun: {duration: 1s, grants_tags: [Status.Stunned]}
montages:
  Recoil: {length: 400ms}
abilities:
  Fire:
    cost: Round
    blocked_by: [Status.Stunned]
    script: |
      if not commit() then return end
      cue("Cue.MuzzleFlash")
      await(montage("Recoil"))

players:
  player: {abilities: [Fire]}
network: {rtt: 200ms}
duration: 1s

script:
  - {at: 100ms, by: server, apply: Stun, to: player}
  - {at: 150ms, by: player, tap: Fire}

expect:
  - {view: player, attribute: Ammo, sequence: [30, 29, 30]}
  - {view: player, ability: Fire, sequence: [activated, rejected, cancelled]}
  - {view: player, montage: Recoil, sequence: [started, interrupted]}
  - {view: player, cue: Cue.MuzzleFlash, event: executed, count: 1}
  - {view: server, actor: player, attribute: Ammo, sequence: [30]}
