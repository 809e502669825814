name: A shot follows a reload at once
# It passes on a steady link. `laglab explore` finds the one late packet that gets the shot rejected.
attributes: {Weapon: {Ammo: 0}}
effects:
  Round: {modifiers: [{attribute: Ammo, add: -1}]}
  Refill: {modifiers: [{attribute: Ammo, override: 30}]}
abilities:
  Reload:
    owns_tags: [Status.Reloading]
    respect_client_end: false
    script: |
      await(delay(1.5))
      await(net_sync())
      apply("Refill")
  Fire:
    cost: Round
    blocked_by: [Status.Reloading]
    script: if commit() then cue("Cue.Muzzle") end
players:
  p1: {abilities: [Reload, Fire]}
network: {rtt: 100ms}
script:
  - {at: 0ms, by: p1, tap: Reload}
  - {at: 1550ms, by: p1, tap: Fire, every: 500ms, times: 2}
expect:
  - {view: p1, ability: Fire, event: rejected, count: 0}
  - {view: server, attribute: Ammo, is: 28}
