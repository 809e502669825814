name: The owner aims and predicts the round, and the server wounds the target
include: [../kits/revolver.yaml]

players:
  sheriff: {abilities: [AimedShot]}
network: {rtt: 300ms}

script:
  - {at: 100ms, by: sheriff, press: AimedShot}
  - {at: 800ms, by: sheriff, release: AimedShot}

expect:
  - {view: sheriff, attribute: Rounds, between: [0ms, 799ms], min: 6}
  - {view: sheriff, attribute: Rounds, at: 800ms, is: 5}
  - {view: sheriff, attribute: Rounds, sequence: [6, 5]}
  - {view: sheriff, cue: Cue.Bang, sequence: [executed]}
  - {view: sheriff, actor: bandit, attribute: Health, at: 1s, is: 100}
  - {view: sheriff, actor: bandit, attribute: Health, sequence: [100, 65]}
  - {finding: outside-window, count: 0}
