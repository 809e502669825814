name: A client that skips its own checks is rejected, and cannot outrun its fire rate
include: [kit:shooter]
override:
  abilities: {FireRifle: {retrigger: true, retry_while_held: false}}
players:
  cheat: {class: Soldier}
  honest: {class: Soldier, position: [10m, 0]}
network: {rtt: 100ms}

script:
  - {at: 0ms, by: cheat, cheat: skip-checks}
  - {at: 0ms, by: cheat, aim: honest}
  - {at: 100ms, by: cheat, tap: Dash, every: 500ms, times: 2}
  - {at: 200ms, by: cheat, tap: FireShotgun}
  - {at: 1s, by: cheat, tap: FireRifle, every: 20ms, times: 20}

expect:
  - {view: server, actor: cheat, ability: Dash, event: refused, reason: cooldown, count: 1}
  - {view: server, actor: cheat, ability: FireShotgun, sequence: [refused]}
  - {view: server, actor: cheat, position: x, is: 600, within: 0.1}
  # In 400ms, and with 500ms of slack, an interval of 120ms allows 8 shots.
  - {view: server, actor: cheat, weapon: Rifle, event: hit, count: 8}
  - {view: server, actor: cheat, weapon: Rifle, event: replaced, reason: fire-rate, count: 12}
