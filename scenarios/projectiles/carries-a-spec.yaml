name: A bolt carries its damage and the place that it came from
attributes: {Stats: {Health: 100, Power: 10}}
effects:
  Pierce:
    modifiers:
      - {attribute: Health, add: {attribute: Power, snapshot: true, coefficient: -1}}
      - {attribute: Health, add: {set_by_caller: Data.Bonus}}
      - {attribute: Health, add: {custom: return -distance(effect_origin()) / 100}}
  Weaken: {modifiers: [{attribute: Power, override: 1}]}
projectiles:
  Bolt: {speed: 10m, radius: 5}
abilities:
  Shoot:
    policy: server-only
    script: |
      spawn("Bolt", "dummy", make_spec("Pierce", {set_by_caller = {["Data.Bonus"] = -5}}))
      await(move_to({-500, 0}, 0.3))
players: {p1: {position: [0, 5m]}}
npcs:
  archer: {abilities: [Shoot], position: [0, 0]}
  dummy: {position: [10m, 0]}
network: {rtt: 100ms}

script:
  - {at: 100ms, by: server, activate: Shoot, for: archer}
  - {at: 300ms, by: server, apply: Weaken, to: archer}
duration: 2s

expect:
  - {view: server, actor: archer, position: x, at: 600ms, is: -500, within: 1}
  # 10 for its power at the shot, 5 from the caller, and 10 for the metres from where it stood.
  - {view: p1, actor: dummy, attribute: Health, sequence: [100, 75]}
