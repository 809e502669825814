name: State overtakes a verdict that is held, and a duplicated activation counts once
include: [../kits/revolver.yaml]

players:
  sheriff: {abilities: [Shoot]}
network: {rtt: 100ms}
faults:
  - {duplicate: activation, from: sheriff}
  - {hold: verdict, to: sheriff, until: 1s}

script:
  - {at: 0ms, by: sheriff, tap: Shoot}
  - {at: 400ms, by: server, apply: BulletWound, to: sheriff}

expect:
  - {view: server, ability: Shoot, actor: sheriff, event: activated, count: 1}
  - {view: sheriff, attribute: Health, at: 500ms, is: 65}
  - {view: sheriff, ability: Shoot, event: confirmed, between: [1s, 1s], count: 1}
  - {view: sheriff, attribute: Rounds, sequence: [6, 5]}
