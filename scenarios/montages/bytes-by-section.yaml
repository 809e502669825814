name: Following a montage by section takes a fraction of the bytes of following its position

montages:
  ByPosition: &dance {length: 1.8s, sections: {Step: 0ms, Turn: 600ms, Bow: 1.2s}}
  BySection: {<<: *dance, replicate: section}
abilities:
  Costly: {montage: ByPosition}
  Cheap: {montage: BySection}
players: {watcher: {}}
npcs:
  dancer: {abilities: [Costly, Cheap]}
network: {rtt: 100ms}

script:
  - {at: 0s, by: dancer, tap: Costly}
  - {at: 2s, by: dancer, tap: Cheap}

expect:
  - {view: watcher, actor: dancer, montage: ByPosition, sections: [Step, Turn, Bow]}
  - {view: watcher, actor: dancer, montage: BySection, sections: [Step, Turn, Bow]}
  - {view: watcher, traffic: down, between: [0s, 1999ms], bytes: {min: 1500}}
  - {view: watcher, traffic: down, between: [2s, 3999ms], bytes: {max: 250}}
