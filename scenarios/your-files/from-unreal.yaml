name: Tables, tags and network settings come from a project's own files
include: [data/Attributes.csv, data/Growth.json, data/DefaultGameplayTags.ini]
network: data/DefaultEngine.ini
effects:
  Cost: {modifiers: [{attribute: Mana, add: {curve: Cost.Fireball, coefficient: -1}}]}
  Silence: {duration: 500ms, grants_tags: [Status.Silenced]}
abilities:
  Fireball: {cost: Cost, blocked_by: [Status.Silenced]}
players:
  p1: {abilities: [Fireball], level: 3, attribute_curves: Mage}
script:
  - {at: 100ms, by: p1, tap: Fireball}
  - {at: 1s, by: server, apply: Silence, to: p1}
  - {at: 1010ms, by: p1, tap: Fireball}   # p1 has not heard of it yet
expect:
  - {view: p1, attribute: Focus, is: 10}
  - {view: p1, attribute: Mana, sequence: [120, 90, 60, 90]}
