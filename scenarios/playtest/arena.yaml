# What `laglab playtest` opens when it is given no file.
name: The arena
include: [kit:shooter, kit:melee]

arena:
  size: [28m, 20m]
  boxes:
    - {from: [-1.5m, -1m], to: [1.5m, 1m]}
    - {from: [-9m, 4m], to: [-5m, 5m]}
    - {from: [5m, -5m], to: [9m, -4m]}
    - {from: [-6m, -7m], to: [-5m, -3.5m]}
    - {from: [5m, 3.5m], to: [6m, 7m]}
  spawns: [[-10m, -1m], [10m, 1m], [-2m, 8m], [2m, -8m], [-10m, -8m], [10m, 8m], [-10m, 8m]]

effects:
  # So that nobody runs dry in a long playtest.
  Resupply:
    duration: infinite
    period: 15s
    execute_on_apply: false
    modifiers:
      - {attribute: PistolReserve, override: 48}
      - {attribute: RifleReserve, override: 120}
      - {attribute: ShotgunReserve, override: 16}
      - {attribute: Grenades, override: 3}
  Adrenaline:
    duration: 6s
    stacking: {by: target, limit: 3}
    cues: [Cue.Adrenaline]
    modifiers: [{attribute: MoveSpeed, add: 50}]
  BoostCooldown: {duration: 1s, grants_tags: [Cooldown.Boost]}

abilities:
  Boost:
    cooldown: BoostCooldown
    blocked_by: [Status.Dead]
    script: if commit() then apply("Adrenaline") end

controls: {Boost: Q}

classes:
  Gunner:
    sets: [Vitals, Movement, Ammo]
    attributes: {MaxHealth: 200, Health: 200}
    abilities: [Boost]
    effects: [Resupply]
    bot:
      strafe: true
      chase: 8m
      reach: 9m
      think_every: 400ms
      shoot: [FireRifle, FirePistol, FireShotgun]
      use: {Reload: 8%, Dash: 5%, ThrowGrenade: 3%}
  Brawler:
    sets: [Vitals, Movement, Effort]
    attributes: {MaxHealth: 200, Health: 200}
    abilities: [Boost]
    bot: {chase: 220, shoot: Slash, reach: 260, think_every: 200ms, use: {Dash: 5%, Boost: 2%}}

players:
  p1: {class: [Soldier, Gunner]}
  p2: {class: [Fighter, Brawler]}
  p3: {class: [Soldier, Gunner], bot: {use: {DrawPistol: 50%}}}
npcs:
  # It is slow, which keeps the fight near the middle.
  boss:
    class: Boss
    sets: [Vitals, Movement]
    attributes: {MaxHealth: 1500, Health: 1500, MoveSpeed: 80}
    position: [1m, 3.5m]
    respawn_after: 10s

network: {rtt: 150ms, jitter: 10ms, loss: 1%}
duration: 10s

expect:
  - {view: server, actor: p1, cue: Cue.Muzzle, event: executed}
  - {view: p2, montage: Slashes, event: started}
