name: A time-out undoes the shot in flight, and a reconnect gets the actor back as it is by then
include: [../kits/revolver.yaml]

players:
  sheriff: {abilities: [Shoot]}
network: {rtt: 100ms, timeout: 1s}

script:
  - {at: 0ms, by: sheriff, tap: Shoot}
  - {at: 500ms, by: sheriff, outage: both, for: 2s}
  - {at: 600ms, by: sheriff, tap: Shoot}
  - {at: 700ms, by: server, apply: BulletWound, to: sheriff}
  - {at: 3s, by: sheriff, connection: reconnect}
  - {at: 3500ms, by: sheriff, tap: Shoot}

expect:
  - {view: sheriff, attribute: Rounds, at: 1s, is: 4}
  - {view: sheriff, attribute: Rounds, at: 2s, is: 5}
  - {view: sheriff, ability: Shoot, event: confirmed, count: 2}
  - {view: server, ability: Shoot, actor: sheriff, event: activated, count: 2}
  - {view: sheriff, attribute: Rounds, is: 4}
  - {view: sheriff, attribute: Health, at: 3s, is: 100}
  - {view: sheriff, attribute: Health, at: 3200ms, is: 65}
