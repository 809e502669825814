name: Every client gets values, tags and cues, and the mode says who gets the effects

attributes:
  Body: {Armour: 10}
effects:
  Hardened:
    duration: infinite
    stacking: {limit: 5}
    modifiers: [{attribute: Armour, add: 5}]
    grants_tags: [Status.Hardened]
    cues: [Cue.Hardened]
players:
  watcher: {}
  mixed: {effects: &twice [Hardened, Hardened]}
  full: {effects: *twice, replication: full}
  minimal: {effects: *twice, replication: minimal}
npcs:
  boss: {effects: *twice, buff_summary: true}
network: {rtt: 100ms}

expect:
  - {view: watcher, actor: full, effect: Hardened, is: 2}
  - {view: mixed, effect: Hardened, is: 2}
  - {view: watcher, actor: mixed, effect: Hardened, is: 0}
  - {view: minimal, effect: Hardened, is: 0}
  - {view: minimal, attribute: Armour, is: 20}
  - {view: minimal, tag: Status.Hardened, is: true}
  - {view: minimal, cue: Cue.Hardened, sequence: [added]}
  - {view: watcher, actor: boss, effect: Hardened, is: 2}
  - {view: watcher, actor: boss, attribute: Armour, sequence: [10, 20]}
