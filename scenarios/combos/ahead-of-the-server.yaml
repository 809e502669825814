name: Three strikes land before the server has answered the first
include: [../kits/sabre.yaml]

players:
  fencer: {abilities: [Cut, Backhand, Lunge]}
network: {rtt: 400ms}

script:
  - {at: 0ms, by: fencer, tap: Cut}
  - {at: 180ms, by: fencer, tap: Backhand}
  - {at: 360ms, by: fencer, tap: Lunge}

expect:
  - {view: fencer, attribute: Breath, at: 380ms, is: 15}
  - {view: fencer, attribute: Breath, sequence: [60, 45, 30, 15]}
  - {view: fencer, ability: Lunge, sequence: [activated, ended]}
  - {view: server, actor: fencer, attribute: Breath, sequence: [60, 45, 30, 15]}
