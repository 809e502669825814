name: Each player, and each direction, can have a link of its own
include: [../kits/revolver.yaml]

players:
  near: {abilities: [Shoot]}
  far:
    abilities: [Shoot]
    network: {up: {delay: 400ms}, down: {delay: 100ms}}
network: {rtt: 60ms}

script:
  - {at: 0ms, by: near, tap: Shoot}
  - {at: 0ms, by: far, tap: Shoot}

expect:
  - {view: server, actor: near, ability: Shoot, event: activated, between: [30ms, 34ms], count: 1}
  - {view: server, actor: far, ability: Shoot, event: activated, between: [400ms, 400ms], count: 1}
  - {view: far, actor: near, cue: Cue.Bang, event: executed, between: [130ms, 134ms], count: 1}
  - {view: near, actor: far, cue: Cue.Bang, event: executed, between: [430ms, 434ms], count: 1}
