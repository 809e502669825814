# A pistol, a rifle, a shotgun and a grenade. Give an actor `class: Soldier` to have them all.
include: [kit:character]

attributes:
  Ammo: # A cost that arrives before its key counts twice for a moment, and must not show as -1.
    PistolMagazine: {default: 12, min: 0}
    PistolReserve: {default: 48, min: 0}
    RifleMagazine: {default: 30, min: 0}
    RifleReserve: {default: 60, min: 0}
    ShotgunMagazine: {default: 8, min: 0}
    ShotgunReserve: {default: 16, min: 0}
    Grenades: {default: 3, min: 0}

weapons:
  Pistol:
    damage: 18
    weak_spot: 2
    falloff: {20m: 1, 20.01m: 0.5}
    interval: 120ms
    spread: {0: 0.5, 6: 5}
    cooling: 4
    <<: &bullet {sweep_radius: 6, validation: rewind, cue: Cue.Muzzle, effects: [Wound]}
  Rifle:
    damage: 12
    weak_spot: 1.5
    falloff: {28m: 1, 28.01m: 0.5}
    interval: 120ms
    spread: {0: 1, 12: 6}
    cooling: 4
    <<: *bullet
  Shotgun:
    pellets: 9
    damage: 12
    weak_spot: 1.75
    falloff: {6m: 1, 6.4m: 0.7, 20m: 0.7, 20.01m: 0.5}
    interval: 500ms
    spread: 10
    spread_exponent: 0.5
    <<: *bullet

projectiles:
  Grenade:
    speed: 1500
    gravity: 980
    radius: 8
    blast_radius: 300
    effects: [Blast, Burning]

effects:
  PistolRound: {modifiers: [{attribute: PistolMagazine, add: -1}]}
  RifleRound: {modifiers: [{attribute: RifleMagazine, add: -1}]}
  ShotgunShell: {modifiers: [{attribute: ShotgunMagazine, add: -1}]}
  OneGrenade: {modifiers: [{attribute: Grenades, add: -1}]}
  GrenadeCooldown: {duration: 2s, grants_tags: [Cooldown.Grenade]}

  PistolRefill:
    modifiers:
      - {attribute: PistolMagazine, add: &in {set_by_caller: Data.Rounds}}
      - {attribute: PistolReserve, add: &out {set_by_caller: Data.Rounds, coefficient: -1}}
  RifleRefill:
    modifiers: [{attribute: RifleMagazine, add: *in}, {attribute: RifleReserve, add: *out}]
  ShotgunRefill:
    modifiers: [{attribute: ShotgunMagazine, add: *in}, {attribute: ShotgunReserve, add: *out}]

  HoldingPistol: {duration: infinite, grants_tags: [Weapon.Pistol], removes: [Weapon]}
  HoldingRifle: {duration: infinite, grants_tags: [Weapon.Rifle], removes: [Weapon]}
  HoldingShotgun: {duration: infinite, grants_tags: [Weapon.Shotgun], removes: [Weapon]}

  Blast: {modifiers: [{attribute: Damage, add: 40}]}
  Burning:
    duration: 3s
    period: 1s
    execute_on_apply: false
    stacking: {by: target, limit: 1}
    tags: [Effect.Harmful]
    cues: [Cue.Burning]
    modifiers: [{attribute: Damage, add: 5}]

montages:
  Reload: {length: 1.5s, notifies: [{at: 1.2s, event: Event.Reload.Refill}], replicate: section}
  Draw: {length: 400ms, replicate: section}
  Throw: {length: 400ms, replicate: section}

abilities:
  FirePistol:
    weapon: Pistol
    cost: PistolRound
    requires: [Weapon.Pistol]
    <<: &fire
      tags: [Ability.Fire]
      blocked_by: [Status.Dead, Status.Stunned]
      batch: true
  FireRifle:
    weapon: Rifle
    cost: RifleRound
    requires: [Weapon.Rifle]
    retry_while_held: true
    <<: *fire
  FireShotgun:
    weapon: Shotgun
    cost: ShotgunShell
    requires: [Weapon.Shotgun]
    <<: *fire

  # Reloads whichever weapon is in hand. The sync opens a window, so that the refill is predicted.
  # The server finishes by itself, or an end that overtook it would lose the refill.
  Reload:
    respect_client_end: false
    tags: [Ability.Reload]
    blocks: [Ability.Fire]
    blocked_by: [Status.Dead, Status.Stunned]
    can_activate: |
      for name, size in pairs({Pistol = 12, Rifle = 30, Shotgun = 8}) do
        if has_tag("Weapon." .. name) and attribute(name .. "Magazine") < size
            and attribute(name .. "Reserve") > 0 then
          return true
        end
      end
      return false
    script: |
      local reloading = montage("Reload", {events = "Event.Reload.Refill"})
      if type(await(reloading)) ~= "table" then cancel() end -- The server would ignore an end.
      await(net_sync())
      for name, size in pairs({Pistol = 12, Rifle = 30, Shotgun = 8}) do
        local rounds = math.min(size - attribute(name .. "Magazine"), attribute(name .. "Reserve"))
        if has_tag("Weapon." .. name) and rounds > 0 then
          apply(name .. "Refill", {set_by_caller = {["Data.Rounds"] = rounds}})
        end
      end
      await(reloading)

  DrawPistol:
    cost: HoldingPistol
    blocked_by: [Status.Dead, Status.Stunned, Weapon.Pistol]
    <<: &draw
      montage: Draw
      tags: [Ability.Draw]
      blocks: [Ability]
      cancels: [Ability.Reload]
  DrawRifle:
    cost: HoldingRifle
    blocked_by: [Status.Dead, Status.Stunned, Weapon.Rifle]
    <<: *draw
  DrawShotgun:
    cost: HoldingShotgun
    blocked_by: [Status.Dead, Status.Stunned, Weapon.Shotgun]
    <<: *draw

  ThrowGrenade:
    cost: OneGrenade
    cooldown: GrenadeCooldown
    tags: [Ability.Throw]
    blocked_by: [Status.Dead, Status.Stunned]
    cancels: [Ability.Reload]
    batch: true
    script: |
      local toward = await(target_data(function()
        local far = ahead(1000)
        return {{position = {far.x, far.y, far.z + 400}}}
      end))[1]
      if not toward or not commit() then return end
      if is_server() or has_fix("predicted-projectiles") then spawn("Grenade", toward) end
      await(montage("Throw"))

classes:
  Soldier:
    abilities: [FirePistol, FireRifle, FireShotgun, Reload, DrawPistol, DrawRifle, DrawShotgun,
                ThrowGrenade, Dash, Sprint]
    effects: [HoldingRifle]

controls:
  FirePistol: Mouse1
  FireRifle: Mouse1
  FireShotgun: Mouse1
  ThrowGrenade: Mouse2
  Reload: R
  DrawPistol: 1
  DrawRifle: 2
  DrawShotgun: 3
