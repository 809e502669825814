name: A lag spike, a one-way outage and a server hitch delay shots, but lose none
include: [../kits/revolver.yaml]

players:
  sheriff: {abilities: [Shoot]}
network: {rtt: 100ms}

script:
  - {at: 900ms, link: {rtt: 800ms}, for: 200ms}
  - {at: 1s, by: sheriff, tap: Shoot}

  - {at: 2900ms, by: sheriff, outage: up, for: 1s}
  - {at: 3s, by: sheriff, tap: Shoot}
  - {at: 3s, by: server, apply: BulletWound, to: sheriff}

  - {at: 6s, by: server, freeze: 500ms}
  - {at: 6s, by: sheriff, tap: Shoot}

expect:
  - {view: server, actor: sheriff, attribute: Rounds, between: [0s, 1150ms], min: 6}
  - {view: server, actor: sheriff, attribute: Rounds, between: [1400ms, 3900ms], min: 5, max: 5}
  - {view: sheriff, attribute: Health, at: 3050ms, is: 65}
  - {view: server, actor: sheriff, ability: Shoot, event: activated, between: [6500ms, 6500ms], count: 1}
  - {view: sheriff, attribute: Rounds, sequence: [6, 5, 4, 3]}
