name: A server that misses two notifies gives 8 projectiles for 10 paid shots, and one that doubles a notify gives two for one

attributes:
  Gun: {Ammo: 10}
effects:
  Round: {modifiers: [{attribute: Ammo, add: -1}]}
projectiles:
  Bolt: {speed: 10m, lifetime: 100ms}
montages:
  Shoot: {length: 300ms, notifies: [{at: 100ms, event: Event.Fire}]}
abilities:
  Fire:
    cost: Round
    script: |
      if not commit() then return end
      local shooting = montage("Shoot", {events = "Event.Fire"})
      while type(await(shooting)) == "table" do
        if is_server() then spawn("Bolt") end
      end
players:
  p1: {abilities: [Fire], position: [0, 0]}
  p2: {abilities: [Fire], position: [0, 10m]}
network: {rtt: 100ms}

script:
  - {at: 0s, by: p1, tap: Fire, every: 500ms, times: 10}
  - {at: 1s, by: server, drop_notify: Event.Fire, for: p1, every: 2s, times: 2}
  - {at: 0s, by: server, double_notify: Event.Fire, for: p2}
  - {at: 0s, by: p1, drop_notify: Event.Fire, for: p2}
  - {at: 0s, by: p2, tap: Fire}

expect:
  - {view: server, actor: p1, attribute: Ammo, is: 0}
  - {view: server, actor: p1, projectile: Bolt, event: spawned, count: 8}
  - {view: p1, tag: Event.Fire, event: sent, count: 10}
  - {view: p2, actor: p1, tag: Event.Fire, event: sent, count: 10}
  - {view: server, actor: p2, attribute: Ammo, is: 9}
  - {view: server, actor: p2, projectile: Bolt, event: spawned, count: 2}
  - {view: p2, tag: Event.Fire, event: sent, count: 1}
  - {view: p1, actor: p2, tag: Event.Fire, event: sent, count: 0}
