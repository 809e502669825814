name: Two montages that swing at once hit once each

attributes:
  Vitals: {Health: 100}
effects:
  Cut: {modifiers: [{attribute: Health, add: -10}]}
montages:
  Left: &swing {length: 500ms, slot: Left, sweeps: [{between: [100ms, 300ms], effects: [Cut]}]}
  Right: {<<: *swing, slot: Right}
abilities:
  Both: {script: 'montage("Left") await(montage("Right"))'}
players: {p1: {abilities: [Both], position: [0, 0]}}
npcs: {dummy: {position: [1m, 0]}}

script:
  - {at: 0ms, by: p1, tap: Both}

expect:
  - {view: server, actor: dummy, attribute: Health, is: 80}
