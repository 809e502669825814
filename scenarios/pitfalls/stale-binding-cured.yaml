name: A health bar that binds again follows the new avatar
attributes: {Vitals: {Health: 100}}
effects:
  Hit: {modifiers: [{attribute: Health, add: -50}]}
death: {attribute: Health, respawn_after: 1s}
hud:
  GoodBar: {attribute: Health}
players:
  p1: {ability_system: avatar}
  p2: {ability_system: player}
network: {rtt: 100ms}
script:
  - {at: 100ms, by: server, apply: Hit, to: p1, every: 100ms, times: 2}
  - {at: 100ms, by: server, apply: Hit, to: p2, every: 100ms, times: 2}
  - {at: 1.5s, by: server, apply: Hit, to: p1}

expect:
  - {finding: stale-binding, count: 0}
  - {view: p1, hud: GoodBar, sequence: [100, 50, 0, 100, 50]}
