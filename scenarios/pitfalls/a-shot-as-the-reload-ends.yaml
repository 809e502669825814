name: A shot overtakes the end of a reload by 40ms, and is rejected with its flash already played
# Reported in the bug trackers of two shooters.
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
network: {up: {delay: 150ms}, down: {delay: 50ms}}
rules: {server_rate: 100, client_rate: 100}
script:
  - {at: 0ms, by: p1, tap: Reload}
  - {at: 1s, by: p1, link: {up: {delay: 100ms}}}
  - {at: 1510ms, by: p1, tap: Fire}
  - {at: 2s, by: p1, tap: Fire}

expect:
  - {view: server, ability: Fire, event: refused, between: [1610ms, 1610ms]}
  - {view: p1, ability: Fire, event: rejected, count: 1}
  - {view: p1, cue: Cue.Muzzle, event: executed, count: 2}
  - {view: server, attribute: Ammo, sequence: [0, 30, 29]}
  - {view: p1, attribute: Ammo, is: 29}
