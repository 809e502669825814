name: Players join late, leave, and vanish until the server times them out
include: [../kits/revolver.yaml]

effects:
  Present: {duration: infinite, grants_tags: [Status.Present]}
players:
  sheriff: {abilities: [Shoot]}
  latecomer: {effects: [Present]}
  leaver: {effects: [Present]}
  crasher: {effects: [Present]}
network: {rtt: 100ms, timeout: 2s}
duration: 5s

script:
  - {at: 0ms, by: sheriff, tap: Shoot}
  - {at: 1s, by: latecomer, connection: join}
  - {at: 1s, by: leaver, connection: leave}
  - {at: 1s, by: crasher, connection: vanish}
  - {at: 4s, by: sheriff, tap: Shoot}

expect:
  - {view: latecomer, traffic: down, between: [0s, 1s], bytes: 0}
  - {view: latecomer, actor: sheriff, attribute: Rounds, sequence: [6, 5, 4]}
  - {view: sheriff, actor: latecomer, tag: Status.Present, sequence: [false, true]}
  - {view: sheriff, actor: leaver, tag: Status.Present, at: 1200ms, is: false}
  - {view: sheriff, actor: crasher, tag: Status.Present, at: 2800ms, is: true}
  - {view: sheriff, actor: crasher, tag: Status.Present, at: 3100ms, is: false}
