name: A pickup that hears of its own overlaps serves one ally at a time, on the server alone

attributes:
  Vitals: {Health: 50}
effects:
  Heal: {modifiers: [{attribute: Health, add: 25}]}
  Restock: {duration: 2s, grants_tags: [Pickup.Taken]}
abilities:
  Give:
    policy: server-only
    triggers: [{event: Event.Touch}]
    cooldown: Restock
    script: if commit() then apply("Heal", trigger().target) end
players:
  p1: {position: [-5m, 0], team: blue}
  p2: {position: [5m, 0], team: blue}
  foe: {position: [0, 0], team: red}
npcs:
  medkit:
    abilities: [Give]
    position: [0, 0]
    team: blue
    overlap: {radius: 1m, begin: Event.Touch, to: holder, affects: allies}
network: {rtt: 200ms}

script:
  # In one frame, the actor that is listed first wins.
  - {at: 1s, by: server, teleport: [1m, 0], for: p2}
  - {at: 1s, by: server, teleport: [-1m, 0], for: p1}
  # Standing in it is not enough once it is back, and nor is passing above it.
  - {at: 3.5s, by: server, teleport: [0, 0, 2m], for: p2}
  - {at: 4s, by: server, teleport: [1m, 0], for: p2}

expect:
  - {view: server, actor: p1, attribute: Health, at: 1s, is: 75}
  - {view: server, actor: p2, attribute: Health, at: 3.9s, is: 50}
  - {view: p1, attribute: Health, sequence: [50, 75]}
  - {view: p2, attribute: Health, sequence: [50, 75]}
  - {view: foe, attribute: Health, sequence: [50]}
  - {view: server, actor: medkit, ability: Give, event: refused, reason: cooldown, count: 1}
