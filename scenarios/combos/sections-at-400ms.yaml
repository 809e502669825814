name: A combo of one montage's sections stays smooth at 400 ms
include: [../kits/greatsword.yaml]

players:
  knight: {abilities: [Slash, Smash]}
  squire: {}
network: {rtt: 400ms}

script:
  - {at: 0ms, by: knight, tap: Slash}
  - {at: 100ms, by: knight, tap: Slash}   # before the window
  - {at: 200ms, by: knight, tap: Slash}
  - {at: 500ms, by: knight, tap: Slash}

expect:
  - {view: knight, montage: Slashes, sections: [One, Two, Three, Flourish]}
  - {view: knight, montage: Slashes, sequence: [started, completed]}
  - {view: knight, montage: Slashes, event: completed, between: [1.4s, 1.4s]}
  - {view: knight, attribute: Vigour, at: 500ms, is: 70}
  - {view: knight, attribute: Vigour, sequence: [100, 90, 80, 70]}
  - {view: knight, ability: Slash, sequence: [activated, refused, ended]}
  - {view: server, actor: knight, montage: Slashes, sections: [One, Two, Three, Flourish]}
  - {view: squire, actor: knight, montage: Slashes, sections: [One, Two, Three, Flourish]}
