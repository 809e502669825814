name: A reaction chooses who acts, whom it answers, and how long it lasts

attributes:
  Body: {Health: 100, Power: 1}
effects:
  Thorns:
    duration: 1s
    reactions:
      # The druid who cast it hurts an NPC that strikes the holder, and each blow wears it down.
      - event: Event.Struck
        filter: {actor: instigator, is: npc, blocked_by: [Status.Armoured]}
        by: source
        to: instigator
        apply: [Prick]
        extend: -500ms
      - {event: Event.Combat, by: instigator, activate: [Taunt]}
  Prick: {modifiers: [{attribute: Health, add: {attribute: Power, coefficient: -1}}]}
  Plate: {duration: infinite, grants_tags: [Status.Armoured]}
abilities:
  Taunt: {script: cue("Cue.Taunt")}
players:
  p1: {}
  druid: {attributes: {Power: 7}}
npcs:
  wolf: {abilities: [Taunt]}
  golem: {effects: [Plate]}
network: {rtt: 100ms}

script:
  - {at: 0ms, by: server, apply: Thorns, to: p1, source: druid}
  - {at: 100ms, by: wolf, event: Event.Combat, to: p1}
  - {at: 100ms, by: golem, event: Event.Struck, to: p1}
  - {at: 100ms, by: server, event: Event.Struck, to: p1, source: druid}
  - {at: 200ms, by: wolf, event: Event.Struck, to: p1}

expect:
  - {view: p1, actor: wolf, cue: Cue.Taunt, sequence: [executed]}
  - {view: p1, actor: wolf, attribute: Health, sequence: [100, 93]}
  - {view: p1, actor: golem, attribute: Health, sequence: [100]}
  - {view: p1, actor: druid, attribute: Health, sequence: [100]}
  - {view: server, actor: p1, effect: Thorns, at: 490ms, is: 1}
  - {view: server, actor: p1, effect: Thorns, at: 500ms, is: 0}
