name: When the first strike is rejected, so are those that needed its opening
include: [../kits/sabre.yaml]

players:
  fencer: {abilities: [Cut, Backhand, Lunge]}
network: {rtt: 400ms}

script:
  - {at: 0ms, by: server, apply: Parried, to: fencer}
  - {at: 50ms, by: fencer, tap: Cut}
  - {at: 200ms, by: fencer, tap: Backhand}
  - {at: 350ms, by: fencer, tap: Lunge}

expect:
  - {view: fencer, attribute: Breath, sequence: [60, 45, 30, 15, 30, 45, 60]}
  - {view: fencer, ability: Lunge, sequence: [activated, ended, rejected]}
  - {view: fencer, tag: Opening, sequence: [false, true, false]}
  - {view: server, actor: fencer, attribute: Breath, sequence: [60]}
