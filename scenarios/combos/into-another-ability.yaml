name: A combo leaves its montage for another ability's section, on an input or a tag
include: [../kits/greatsword.yaml]

players:
  deft: {abilities: [Slash, Smash]}
  furious: {abilities: [Slash, Smash], effects: [Fury]}
network: {rtt: 400ms}

script:
  - {at: 0ms, by: deft, tap: Slash, every: 200ms, times: 2}
  - {at: 400ms, by: deft, tap: Smash}
  - {at: 0ms, by: furious, tap: Slash, every: 200ms, times: 3}

expect:
  - {view: deft, montage: Smashes, sections: [Impact]}
  - {view: deft, montage: Smashes, event: completed, between: [800ms, 800ms]}
  - {view: deft, attribute: Vigour, sequence: [100, 90, 80, 70]}
  - {view: server, actor: deft, montage: Smashes, sections: [Impact]}
  - {view: server, actor: deft, ability: Slash, sequence: [activated, ended]}
  - {view: furious, montage: Slashes, sections: [One, Two, Three]}
  - {view: furious, montage: Smashes, event: started, between: [500ms, 500ms]}
  - {view: deft, actor: furious, montage: Smashes, sections: [WindUp, Impact]}
