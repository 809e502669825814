name: Six shots, a click, a reload, and one shot more
include: [../kits/revolver.yaml]

players:
  sheriff: {abilities: [Shoot, Reload]}
network: {rtt: 240ms}

script:
  - {at: 0ms, by: sheriff, tap: Shoot, every: 80ms, times: 7}
  - {at: 1s, by: sheriff, tap: Reload}
  - {at: 1.4s, by: sheriff, tap: Shoot}   # the cylinder is open
  - {at: 2.5s, by: sheriff, tap: Shoot}

expect:
  - {view: sheriff, attribute: Rounds, sequence: [6, 5, 4, 3, 2, 1, 0, 6, 5]}
  - {view: sheriff, ability: Shoot, event: refused, count: 2}
  - {view: sheriff, ability: Shoot, event: rejected, count: 0}
  - {view: sheriff, cue: Cue.Bang, event: executed, count: 7}
  - {view: server, actor: sheriff, attribute: Rounds, is: 5}
