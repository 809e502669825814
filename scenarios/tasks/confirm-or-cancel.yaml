name: A placement is paid for only when the player confirms it

attributes:
  Stock: {Turrets: 2}
effects:
  Place: {modifiers: [{attribute: Turrets, add: -1}]}
abilities:
  Build:
    cost: Place
    script: if await(confirm_or_cancel()) then commit() else cancel() end
players:
  p1: {abilities: [Build]}
network: {rtt: 200ms}

script:
  - {at: 0ms, by: p1, tap: Build, every: 1s, times: 2}
  - {at: 500ms, by: p1, decline: Build}
  - {at: 1.5s, by: p1, confirm: Build}

expect:
  - {view: server, ability: Build, sequence: [activated, cancelled, activated, ended]}
  - {view: p1, attribute: Turrets, at: 1.5s, is: 1}
  - {view: p1, attribute: Turrets, sequence: [2, 1]}
