name: A spec keeps what its source had when it was made
# Before 5.7 the application to target data captures again, and takes 40 in place of 10.
attributes: {Stats: {Health: 100, Power: 10}}
effects:
  Hit: {modifiers: [{attribute: Health, add: {attribute: Power, snapshot: true, coefficient: -1}}]}
  Train: {modifiers: [{attribute: Power, add: 30}]}
abilities:
  Strike:
    script: |
      local hit = make_spec("Hit")
      apply("Train")
      apply_spec(hit, "near")
      apply_spec_to_targets(hit, await(target_data(function() return {{actor = "far"}} end)))
players: {p1: {abilities: [Strike]}}
npcs: {near: {}, far: {}}
network: {rtt: 200ms}

script:
  - {at: 100ms, by: server, reject: next, for: p1}
  - {at: 100ms, by: p1, tap: Strike}
  - {at: 1s, by: p1, tap: Strike}

expect:
  - {view: p1, actor: near, attribute: Health, sequence: [100, 90, 100, 90]}
  - {view: server, actor: near, attribute: Health, is: 90}
  - {view: server, actor: far, attribute: Health, is: 90}
