name: A sprint is predicted from press to release, and one that is rejected is corrected
include: [kit:character]
players:
  runner: {abilities: [Sprint]}
  stunned: {abilities: [Sprint], position: [0, 500]}
network: {rtt: 200ms}

script:
  - {at: 0ms, by: runner, move: [1, 0]}
  - {at: 500ms, by: runner, press: Sprint}
  - {at: 1.5s, by: runner, release: Sprint}
  - {at: 2s, by: runner, move: stop}

  - {at: 0ms, by: stunned, move: [1, 0]}
  - {at: 450ms, by: server, apply: Stun, to: stunned}
  - {at: 500ms, by: stunned, press: Sprint}
  - {at: 2s, by: stunned, move: stop}

expect:
  - {view: runner, attribute: MoveSpeed, sequence: [600, 900, 600]}
  - {view: server, actor: runner, attribute: MoveSpeed, at: 1.55s, is: 900}
  - {view: server, actor: runner, attribute: MoveSpeed, at: 1.6s, is: 600}
  - {view: server, actor: runner, ability: Sprint, sequence: [activated, ended]}
  - {view: server, actor: runner, position: x, is: 1500, within: 0.1}
  - {view: runner, correction: count, is: 0}

  - {view: stunned, ability: Sprint, sequence: [activated, rejected, cancelled]}
  - {view: stunned, correction: total, is: 60, within: 5}
  - {view: stunned, position: x, is: 1200, within: 0.1}
