name: A plain property bounces back up while it is fired

properties:
  Darts: {default: 20, replicate: owner}
abilities:
  Burst:
    owns_tags: [Weapon.Firing]
    respect_client_end: false
    script: |
      for _ = 1, 3 do
        set_property("Darts", property("Darts") - 1)
        await(delay(0.1))
      end
players:
  p1: {abilities: [Burst]}
  p2: {}
network: {rtt: 400ms}

script:
  - {at: 0ms, by: p1, tap: Burst}

expect:
  - {view: p1, property: Darts, sequence: [20, 19, 18, 17, 19, 18, 17]}
  - {view: p2, actor: p1, property: Darts, sequence: [20]}
  - {finding: property-bounce, count: 2}
